#include "judge.h"

/* Other lines are debug output. A label or brackets around the values do no harm. */
static bool has_line_of(const char *output, const int *values, int count) {
    g_autoptr(GString) pattern = g_string_new("(?m)(^|^[^\\d\\n]*[^\\d\\n-]|[:=][^\\d\\n-]*)");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(pattern, i > 0 ? "[ \\t]+0*%d" : "0*%d", values[i]);
    }
    g_string_append(pattern, "[^\\d\\n]*$");
    return g_regex_match_simple(pattern->str, output, G_REGEX_RAW, 0);
}

/* Whatever stands between them, and nothing else. */
static bool has_values(const char *output, const int *values, int count) {
    g_autoptr(GString) pattern = g_string_new("^\\D*");
    for (int i = 0; i < count; i++) {
        g_string_append_printf(pattern, "%d\\D*", values[i]);
    }
    g_string_append(pattern, "$");
    return g_regex_match_simple(pattern->str, output, G_REGEX_RAW, 0);
}

static void expect_displayed(const int *values, int count) {
    const Result result = call_void("displayArray", ints(values, count), INT(count));
    if (!has_line_of(new_output(), values, count)) {
        g_autofree char *expected = g_strdelimit(g_strdup(show_ints(values, count)), "{}", '"');
        g_auto(GStrv) parts = g_strsplit(expected, ",", -1);
        fail_partly(has_values(new_output(), values, count) ? 0.6 : 0,
                    "%s printed \"%s\", expected the line %s", show_call(result),
                    g_strescape(new_output(), NULL), g_strjoinv("", parts));
    }
    expect_unchanged(result, 0);
}

Test(ex3_q2, prints_one_line, .description = "the values are on one line, separated by spaces") {
    expect_displayed((const int[]){12, 5, 0, 13}, 4);
    expect_displayed((const int[]){7}, 1);
    expect_displayed((const int[]){0, 4, 0}, 3);
    expect_displayed((const int[]){20, 1, 19, 2, 18, 3, 17, 4, 16, 5, 6, 15}, 12);
}
