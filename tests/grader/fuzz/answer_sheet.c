/* Any bytes give a sheet whose counts and lines are in range, as is its mark. */
#include "ie2016/sheet_trace.h"

#include "base/text.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *text = decode_text(data, size);
    g_autoptr(AnswerSheet) sheet = answer_sheet_parse(text);
    for (int i = 0; i < SHEET_ROWS; i++) {
        g_assert_cmpint(sheet->rows[i].display.count, <=, SHEET_MOST_ITEMS);
        g_assert_cmpuint(sheet->rows[i].line, <=, size + 1);
    }
    g_assert_cmpint(sheet->expression.count, <=, SHEET_MOST_ITEMS);
    g_assert_true(g_utf8_validate(sheet->expression.text, -1, NULL));
    g_assert_true(g_utf8_validate(sheet->explanation.text, -1, NULL));
    g_auto(TraceMark) mark = mark_trace(sheet, "@12%4", true);
    g_assert_true(mark.share >= 0 && mark.share <= 1);
    return 0;
}
