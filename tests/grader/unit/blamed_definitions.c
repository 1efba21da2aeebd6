/* A definition that is replaced is blamed for the errors that it causes, and for no other. */
#include "support/workbench.h"

static Workbench *queens_without_tab(void) {
    Workbench *bench = bench_new("queens", "reference");
    g_autoptr(Submission) blank = submission_of_exam(bench->exam, "student_template");
    FOR_EACH_TEXT (name, TEXTS("machine.h", "machine.c", "main.c")) {
        submission_put(bench->submission, name, name, submission_file(blank, name)->text);
    }
    return bench;
}

static void expect_blamed(const Workbench *bench, const char *expected) {
    g_autoptr(GString) places = g_string_new(NULL);
    FOR_EACH (const Finding, finding, bench->record->findings) {
        if (finding->what->id == MSG_DEFINITION_REPLACED) {
            g_string_append_printf(places, "%s:%d ", finding->file, finding->line);
        }
    }
    cr_assert_str_eq(places->str, expected);
}

Test(blamed_definitions, an_untouched_header_does_not_answer_for_the_constants) {
    g_autoptr(Workbench) bench = queens_without_tab();
    submission_put(bench->submission, "constants.h", "constants.h",
                   "#pragma once\n\nconst int n = 8, border = 20, z = 100;\n");
    bench_build(bench, NULL);
    expect_blamed(bench, "constants.h:3 ");
}

Test(blamed_definitions, no_definition_answers_for_an_error_of_its_own_in_a_function) {
    g_autoptr(Workbench) bench = queens_without_tab();
    bench_edit(bench, "constants.h", "n = 8", "n = 9");
    bench_edit(bench, "board.c", "return count;", "return count +;");
    bench_build(bench, NULL);
    expect_blamed(bench, "");
}
