/* The input is a comparison, then what a program printed, then after 0xFF what was expected. In the
 * first, | stands for a read. */
#include "judge/difference.h"
#include "judge/drawing.h"
#include "judge/layout.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const uint8_t *middle = size > 2 ? memchr(data + 1, 0xFF, size - 1) : NULL;
    if (middle == NULL) {
        return 0;
    }
    const Standard standard = {data[0] & 0x3F, 0.001, data[0] / 0x40 % 3};
    g_autofree char *actual = comparable(data + 1, middle - data - 1, standard.comparison);
    g_autofree char *expected =
        comparable(middle + 1, data + size - middle - 1, standard.comparison);
    Places at;
    g_assert(texts_agree(actual, actual, standard, &at));
    g_assert(!loses_layout(actual, actual, standard));
    g_assert(!is_same_picture(actual, expected) || is_same_picture(expected, actual));
    if (!texts_agree(actual, expected, standard, &at)) {
        g_autofree char *text = describe_difference(actual, expected, standard.comparison, at,
                                                    MSG_OUTPUT_DIFFERS, NULL);
        g_assert(g_utf8_validate(text, -1, NULL) && strpbrk(text, "\t\033") == NULL);
    }
    g_auto(GStrv) turns = g_strsplit(actual, "|", -1);
    g_autofree char *joined = g_strjoinv("", turns);
    if (*turns != NULL && !agree_but_for_prompts(turns, expected, "a b\n", standard, &at)) {
        g_free(
            describe_difference(joined, expected, standard.comparison, at, MSG_FILE_DIFFERS, ""));
    }
    return 0;
}
