/* Builds of code that compiles: states, files, helpers and linking. */
#include "support/workbench.h"

#define VERSION_1 "nim_version_1.c"
#define VERSION_2 "nim_version_2.c"
#define PRINT_FAVORABLE "printf(\"%d\", favorableState((int[]){1, 5, 9}, 3));"

Test(build, references_are_ready_and_clean) {
    FOR_EACH_TEXT (exam, ((const char *[]){"ie2016", "queens", NULL})) {
        g_autoptr(Workbench) bench = bench_new(exam, "reference");
        bench_build(bench, NULL);
        expect_faults(bench, "");
        expect_standing(bench, true, false);
        expect_in(bench, NULL, "findings", "[]");
    }
}

Test(build, templates_are_to_do_whatever_their_comments) {
    FOR_EACH_TEXT (exam, ((const char *[]){"ie2016", "queens", NULL})) {
        g_autoptr(Workbench) bench = bench_new(exam, "student_template");
        const bool is_queens = g_str_equal(exam, "queens");
        bench_edit(bench, is_queens ? "board.c" : VERSION_1, "TODO: replace", "later");
        bench_append(bench, "answers.txt", "\n  \n");
        bench_build(bench, NULL);
        expect_standing(bench, true, false);
        FOR_EACH (const Question, question, bench->exam->questions) {
            if (question->kind != KIND_QUALITY) {
                expect_in(bench, question->id, "state", "todo");
            }
        }
    }
}

Test(build, one_question_builds_only_what_it_needs) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_append(bench, VERSION_1, "not C at all");
    bench_build(bench, "ex3.q8");
    cr_expect_eq(bench->record->questions->len, 1);
    expect_in(bench, NULL, "findings", "[]");
    expect_in(bench, "ex3.q8", "reaches", "[\"binToDecimal\",\"sumNim\"]");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
}

Test(build, absent_files_and_functions_are_named) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_remove(bench, "square_root.c");
    bench_remove(bench, "answers.txt");
    bench_edit(bench, VERSION_2, "int *sumNim", "int *sumnim");
    bench_build(bench, NULL);
    expect_faults(bench, "ex1.q1:missing ex1.q2:missing ex2:missing ex3.q7:broken");
    expect_standing(bench, false, true);
    expect_in(bench, "ex3.q7", "findings", "sumNim is not defined in nim_version_2.c");
    expect_in(bench, "ex3.q9", "prerequisites", "[\"ex3.q7\"]");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "missing sumNim");
    expect_output(bench, "ex3.q8", true, PRINT_FAVORABLE, "1");
}

Test(build, stand_ins_win_even_over_a_constant_and_hold_no_other_answer) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_edit(bench, "board.c", "0xE76F6F", "7");
    bench_edit(bench, "board.c", "colors[col];", "colors[0];");
    bench_build(bench, "step11");
    const char *statements = "Board b; init(&b); forbid(&b, 0, 0); printf(\"%x\", b.cases[0][1]);";
    expect_output(bench, "step11", false, statements, "7");
    expect_output(bench, "step11", true, statements, "e76f6f");
    g_auto(Run) run =
        shell(bench->scratch, "nm -D --defined-only \"$T/step17.so\"; readelf -S \"$T/step17.so\"");
    assert_contains(run.output, "permute");
    assert_lacks(run.output, "check");
    assert_lacks(run.output, "debug");
}

Test(build, an_index_that_leaves_its_row_is_reported) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_build(bench, "step8");
    expect_output(bench, "step8", false, "Board b; isFree(&b, 3, 8);", "out of bounds");
}

Test(build, helpers_bind_to_their_own_file_and_not_to_the_c_library) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_1, "int inputBetween",
               "int error(void) { return 1; }\nint inputBetween");
    bench_edit(bench, VERSION_1, "t[i]);", "error());");
    bench_edit(bench, VERSION_2, "int binTo", "int error(void) { return 2; }\nint binTo");
    bench_edit(bench, VERSION_2, "return value;", "return error() + __builtin_popcount(value);");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, false, true);
    expect_output(bench, "ex3.q6", false,
                  "int t[4] = {1}; printf(\"%d \", binToDecimal(t)); displayArray(t, 1);",
                  "3 1 \n");
}

Test(build, extra_files_count_only_when_needed) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_append(bench, "-my tools.c",
                 "int once(int x);\nint twice(int x) { return 2 * once(x); }");
    bench_append(bench, "more.c", "int once(int x) { return x; }");
    bench_append(bench, "tools.h", "int twice(int x);");
    bench_append(bench, "draft.c", "int value = oops;\nint main(void) { not C }");
    bench_append(bench, "nim.h", "#error the grader has its own");
    bench_edit(bench, VERSION_2, "", "#include \"../lib/tools.h\"\n");
    bench_edit(bench, VERSION_2, "2 * value", "twice(value)");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, true, false);
    expect_output(bench, "ex3.q6", false, "printf(\"%d\", binToDecimal((int[]){1, 1, 0, 1}));",
                  "13");
}

Test(build, sources_may_be_included_and_headers_may_define) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, "nim_two_players.c", "", "#include \"nim_version_1.c\"\n");
    bench_append(bench, "bits.h", "int binToDecimal(const int *t) { return t[0] + 40; }\n");
    bench_edit(bench, VERSION_2, "int binToDecimal", "#include \"bits.h\"\nint unused");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, true, false);
    expect_output(bench, "ex3.q6", false, "printf(\"%d\", binToDecimal((int[]){2}));", "42");
}

Test(build, a_pasted_copy_counts_only_against_a_stub) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "student_template");
    bench_append(bench, "nim_vs_computer.c",
                 "bool over(const int *t, int n) { return t[0] == n; }\n");
    bench_append(bench, "nim_two_players.c", "int binToDecimal(const int *t) { return t[0]; }\n");
    bench_append(bench, VERSION_2, "int binToDecimal(const int *t) { return -t[0]; }\n");
    bench_build(bench, NULL);
    expect_in(bench, "ex3.q4", "state", "ready");
    expect_in(bench, "ex3.q10", "state", "todo");
    expect_standing(bench, false, true);
    expect_output(bench, "ex3.q4", false,
                  "printf(\"%d %d\", over((int[]){2}, 2), binToDecimal((int[]){2}));", "1 -2");
}

Test(build, a_static_answer_is_found) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_edit(bench, "main.c", "int play(void);", "static int play(void);");
    bench_edit(bench, "main.c", "int play(void) {", "static int play() {");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, true, false);
}

Test(build, warnings_cost_nothing_and_calls_get_their_real_types) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "#include \"nim.h\"",
               "#include <stdbool.h>\nenum { NB_BITS = 4 };");
    bench_edit(bench, VERSION_2, "#include <stdlib.h>\n\n", "");
    bench_edit(bench, VERSION_2, "EXIT_FAILURE", "1");
    bench_edit(bench, VERSION_1, "#include <stdio.h>", "");
    bench_edit(bench, VERSION_1, "printf(\"\\n\");", "getchar(1);");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, true, false);
    expect_in(bench, NULL, "findings", "implicit declaration of function 'decInBinary'");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
}

Test(build, a_file_that_cannot_be_linked_costs_only_its_question) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_append(bench, "nim_two_players.c",
                 "int __nowhere(void) __attribute__((visibility(\"hidden\")));\n"
                 "int helper(void) { return __nowhere(); }\n");
    bench_build(bench, NULL);
    expect_faults(bench, "ex3.q5:broken");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
}

Test(build, talking_to_valgrind_is_flagged) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "", "#include <valgrind/valgrind.h>\n");
    bench_edit(bench, VERSION_2, "int value = 0;",
               "int value = 0; VALGRIND_DISABLE_ERROR_REPORTING;");
    bench_build(bench, "ex3.q6");
    expect_in(bench, NULL, "reviews", "includes <valgrind/valgrind.h>");
    expect_in(bench, NULL, "reviews", "sends requests to Valgrind");
}
