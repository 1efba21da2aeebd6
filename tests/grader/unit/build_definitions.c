/* Constants and types: a wrong one costs its own question and no other. */
#include "support/workbench.h"

#define CONSTANTS "enum { n = 8, border = 20, z = 100 };"
#define BOARD "typedef struct Board {\n    Color cases[n][n];\n} Board;"
#define COUNT_FREE "Board b[2]; init(b); printf(\"%d\", nFree(b));"

static void expect_replaced(const char *file, const char *old, const char *wrong, const char *id,
                            const char *complaint) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    g_autofree char *faults = g_strconcat(id, ":wrong", NULL);
    bench_edit(bench, file, old, wrong);
    bench_build(bench, NULL);
    expect_faults(bench, faults);
    expect_in(bench, id, "probe", complaint);
    expect_output(bench, "step9", false, COUNT_FREE, "64");
}

Test(build_definitions, wrong_constants_are_replaced) {
    expect_replaced("constants.h", CONSTANTS, "#define n 9\n#define border 20\n#define z 100",
                    "step1", "\"n must be 8\"");
    expect_replaced("constants.h", CONSTANTS, "const int n = 8, border = 20, z = 100;", "step1",
                    "enum or #define");
}

Test(build_definitions, broken_or_blank_constants_are_replaced) {
    expect_replaced("constants.h", CONSTANTS, "enum { n = 8; border = 20; z = 100 }", "step1",
                    "constants.h:4");
    expect_replaced("constants.h",
                    "#pragma once\n\n/* A board of n by n cases, each z pixels wide, inside a "
                    "margin of border pixels. */\n" CONSTANTS,
                    "", "step1", "n is not defined");
}

Test(build_definitions, wrong_structs_are_replaced) {
    expect_replaced("board.h", BOARD, "struct Board { Color cases[n][n]; };", "step2", "typedef");
    expect_replaced("board.h", "} Board;", "} Board", "step2", "a ; is missing");
    expect_replaced("machine.h", "int v[n];", "int v[n] oops", "step14", "does not compile");
}

Test(build_definitions, the_students_other_names_live_on) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_edit(bench, "constants.h", "#pragma once", "");
    bench_edit(bench, "constants.h", "z = 100", "z = 50, cells = n * n");
    bench_edit(bench, "board.h", "cases[n][n];", "grid[n][n]; int queens;");
    bench_edit(bench, "board.c", "", "#include \"constants.h\"\n");
    bench_edit(bench, "board.c", "b->cases[row][col] = (row",
               "b->queens = cells; b->grid[row][col] = (row");
    bench_build(bench, NULL);
    expect_faults(bench, "step1:wrong step2:wrong");
    expect_output(bench, "step9", false,
                  COUNT_FREE
                  "extern const int layout_of_Board[]; printf(\" %d\", layout_of_Board[0]);",
                  "64 260");
}

Test(build_definitions, absent_headers_and_placeholders_hold_nothing_up) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_remove(bench, "constants.h");
    bench_remove(bench, "board.h");
    bench_edit(bench, "machine.h", "int v[n];", "int todo;");
    bench_build(bench, NULL);
    expect_faults(bench, "step1:missing step2:missing step14:todo");
    expect_standing(bench, false, true);
    expect_output(bench, "step9", false, COUNT_FREE, "64");
}

Test(build_definitions, without_a_reference_the_definition_is_a_prerequisite) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    must_run(
        bench->scratch,
        "mkdir \"$T/handout\" && ln -s \"$PWD\"/{subject,student_template,tests} \"$T/handout\"");
    g_free(bench->exam->root);
    bench->exam->root = join_path(bench->scratch->path, "handout");
    bench->exam->has_reference = false;
    bench_edit(bench, "constants.h", "n = 8", "n = 9");
    bench_build(bench, "step3");
    expect_in(bench, "step3", "prerequisites", "[\"step1\"]");
    expect_output(bench, "step3", false, COUNT_FREE, "81");
}
