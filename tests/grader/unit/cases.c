#include "model/cases.h"

#include "model/comparison.h"
#include "support/support.h"

/* The case is `a`, with a.in and a.out, and this file too. */
static Case *load_with(const char *file, const char *text, GError **error) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "a.in", "");
    put_file(scratch->path, "a.out", "");
    put_file(scratch->path, file, text);
    return case_load(scratch->path, "a", error);
}

Test(cases, a_file_that_makes_no_sense_is_named) {
    const char *const faults[][3] = {
        {"a.arg", "", "a.arg would have no effect"},
        {"A.ERR", "", "A.ERR would have no effect"},
        {"a.err.txt", "", "a.err.txt would have no effect"},
        {"a/data.txt", "", "go in a.files/"},
        {"a.files", "", "a.files must be a folder"},
        {"a.err/x", "", "a.err must be a file"},
        {"a.written/.gitkeep", "", "a.written is empty"},
        {"a.status", "256", "from 0 to 255"},
        {"a.status", "", "from 0 to 255"},
        {"a.args", "it's", "never closed"},
        {"a.args", "-l < data.txt", "no shell reads it"},
        {"a.args", "#fff", "no shell reads it"},
        {"a.args", "$HOME", "no shell reads it"},
        {"a.args", "“a b”", "straight quotes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Case) run = load_with(faults[i][0], faults[i][1], &error);
        cr_assert_null(run, "%s: %s", faults[i][0], faults[i][1]);
        assert_contains(error->message, faults[i][2]);
    }
}

Test(cases, arguments_are_quoted_as_in_a_shell) {
    g_autoptr(Case) run = load_with("a.args", "-n '<' \"a \\\" #\" \\| a#b 5$\r\n''\r\n", NULL);
    g_autofree char *line = case_command_line(run);
    cr_assert_str_eq(line, " -n '<' 'a \" #' '|' 'a#b' '5$' ''");
}

Test(cases, a_status_is_a_number_or_nonzero) {
    g_autoptr(Case) number = load_with("a.status", " 2\r\n", NULL);
    g_autoptr(Case) word = load_with("a.status", "Non-zero\n", NULL);
    g_autoptr(Case) backup = load_with("a.status~", "1", NULL);
    cr_assert(number->status == 2 && word->status == STATUS_NONZERO &&
              backup->status == STATUS_FREE);
}

Test(cases, a_comparison_is_one_way_with_any_leniencies) {
    Comparison comparison = 0;
    cr_assert(parse_comparison("ignore_case, Exact", &comparison, NULL));
    cr_assert_eq(comparison, COMPARE_EXACT | IGNORE_CASE);
    FOR_EACH_TEXT (text, TEXTS("", "spacing, exact", "numbers", "ignore_case, prompts")) {
        cr_assert_not(parse_comparison(text, &comparison, NULL), "%s", text);
    }
}
