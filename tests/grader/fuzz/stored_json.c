/* Records and results are read back from a folder that the teacher can edit. */
#include "model/result.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *json = g_strndup((const char *)data, size);
    g_autoptr(Record) record = record_from_json(json);
    g_autoptr(ExamResult) result = result_from_json(json);
    g_free(record != NULL ? record_to_json(record) : NULL);
    g_autofree char *again = result != NULL ? result_to_json(result) : NULL;
    g_autoptr(ExamResult) reread = again != NULL ? result_from_json(again) : NULL;
    g_assert((result == NULL) == (reread == NULL));
    return 0;
}
