/* The input is a comparison, and then texts that 0xFF parts: the student's literals; and for each
 * case what was typed, expected and printed. In the last, | stands for a read. */
#include "base/list.h"
#include "judge/presentation.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GPtrArray) texts = LIST_OF(g_free);
    for (size_t from = 1, to = 1; to <= size; to++) {
        if (to == size || data[to] == 0xFF) {
            g_autofree char *text = comparable(data + from, to - from, COMPARE_SPACING);
            GString *marked = g_string_new(text);
            g_string_replace(marked, "|", READ_SIGN, 0);
            g_ptr_array_add(texts, g_string_free(marked, FALSE));
            from = to + 1;
        }
    }
    if (texts->len < 4) {
        return 0;
    }
    g_autoptr(GPtrArray) typed = g_ptr_array_new();
    g_autoptr(GPtrArray) expected = g_ptr_array_new();
    for (guint i = 1; i + 2 < texts->len; i += 3) {
        g_ptr_array_add(typed, texts->pdata[i]);
        g_ptr_array_add(expected, texts->pdata[i + 1]);
    }
    g_ptr_array_add(expected, NULL);
    g_autoptr(Lexicon) lexicon =
        lexicon_new((Standard){data[0] & 0x3F, 0.001, SPACES_FREE}, texts->pdata[0],
                    (const char *const *)typed->pdata, (const char *const *)expected->pdata);
    g_autoptr(GPtrArray) transcripts = LIST_OF(g_free);
    FOR_EACH (const Example, example, lexicon->examples) {
        LIST_ADD(transcripts, Transcript, example, texts->pdata[3 * example_index + 3],
                 .is_right = false);
    }
    forgive_wording(lexicon, transcripts, 1 + data[0] / 0x40 % transcripts->len);
    return 0;
}
