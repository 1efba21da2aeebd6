/* Builds of code that does not compile as handed in. */
#include "support/workbench.h"

#define VERSION_1 "nim_version_1.c"
#define VERSION_2 "nim_version_2.c"
#define PRINT_FAVORABLE "printf(\"%d\", favorableState((int[]){1, 5, 9}, 3));"

Test(build_repairs, an_error_costs_its_function_and_shows_under_its_callers) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "int value = 0;", "int value = 0");
    bench_edit(bench, VERSION_1, "tab[i] != 0", "heaps[i] != 0");
    bench_edit(bench, VERSION_1, "\"%d \"", "“%d ”");
    bench_build(bench, NULL);
    expect_faults(bench, "ex3.q2:broken ex3.q4:broken ex3.q6:broken");
    expect_standing(bench, false, true);
    expect_in(bench, "ex3.q4", "findings", "\"line\":41,\"message\":\"'heaps' undeclared");
    expect_in(bench, "ex3.q8", "findings", "expected ',' or ';'");
    expect_in(bench, "ex3.q7", "findings", "[]");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "missing binToDecimal");
    expect_output(bench, "ex3.q8", true, PRINT_FAVORABLE, "1");
}

Test(build_repairs, a_slip_in_one_function_spares_the_others) {
    static const char *const slips[][2] = {
        {"bj[i];\n    }", "bj[i];\n"},
        {"i++) {\n        sum", "i++)\n        sum"},
        {"return sum;\n}", "return sum;\n"},
        {"return sum;\n}", "return sum;\n}}"},
        {"*bj) {", "*bj)"},
        {"*bj) {", "*bj {"},
        {"*bj) {", "*bj); {"},
        {"sizeof(int));", "sizeof(int);"},
        {"return sum;", "puts(\"open); return sum;"},
        {"return sum;", "__asm__(\"no_such_instruction\"); return sum;"},
        {"return sum;", "return FOO(;"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
        bench_edit(bench, VERSION_2, slips[i][0], slips[i][1]);
        bench_build(bench, "ex3.q8");
        expect_faults(bench, "");
        expect_in(bench, "ex3.q8", "prerequisites", "[\"ex3.q7\"]");
        expect_in(bench, "ex3.q8", "findings", VERSION_2);
    }
}

Test(build_repairs, slips_outside_functions_cost_nothing) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "", "#include <stdoi.h>\n#include \"/dev/zero\"\n#inclde <a.h>\n");
    bench_edit(bench, VERSION_2, "int binTo",
               "free(0);\nint two = 2\nstruct S { int a; }\nint f(int a)\nint binTo");
    bench_edit(bench, VERSION_2, "2 * value", "two * value");
    bench_edit(bench, VERSION_2, "\"nim.h\"", "\"Nim.h\"");
    bench_append(bench, VERSION_2,
                 "__asm__(\"nonsense\");\nint main() { oops }\n/* the end\nof it");
    bench_edit(bench, VERSION_1, "", "#define ZERO \"/dev/zero\"\n#include ZERO\n");
    bench_build(bench, NULL);
    expect_faults(bench, "");
    expect_standing(bench, false, true);
    expect_in(bench, NULL, "reviews", "stdoi.h");
    expect_in(bench, NULL, "reviews", "Its main was left out");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
}

Test(build_repairs, a_brace_moved_to_the_end_of_the_file_is_put_back) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "return value;\n}", "return value;");
    bench_append(bench, VERSION_2, "}\n");
    bench_build(bench, "ex3.q8");
    expect_standing(bench, false, true);
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
}

Test(build_repairs, java_costs_the_functions_that_it_is_in) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_1, "int inputB",
               "import java.util.Scanner;\npublic class Nim {\nint inputB");
    bench_edit(bench, VERSION_1, "i < n;", "i < t.length;");
    bench_edit(bench, VERSION_1, "bool over(const int *tab, int n)",
               "public static boolean over(int[] tab)");
    bench_append(bench, VERSION_1, "}\n");
    bench_build(bench, NULL);
    expect_faults(bench, "ex3.q2:broken ex3.q4:broken");
    expect_in(bench, "ex3.q2", "findings", "length");
    expect_in(bench, "ex3.q4", "findings", "bool over(const int *tab, int n)");
}

Test(build_repairs, missing_declarations_are_supplied) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "#include \"nim.h\"", "");
    bench_edit(bench, VERSION_2, "return value;",
               "assert(value < INT_MAX); return half(2 * value);");
    bench_append(bench, VERSION_2, "double half(int x) { return x / 2.0; }\n");
    bench_build(bench, "ex3.q8");
    expect_standing(bench, false, true);
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
}

Test(build_repairs, an_undefined_helper_costs_only_its_callers) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "bi[i] != bj[i]", "differ(bi[i], bj[i])");
    bench_edit(bench, VERSION_2, "int value = 0;", "extern int start; int value = start;");
    bench_edit(bench, VERSION_2, "int binTo", "extern int start;\nint binTo");
    bench_build(bench, NULL);
    expect_standing(bench, false, true);
    expect_in(bench, "ex3.q7", "findings", "differ is used here but is not defined");
    expect_output(bench, "ex3.q7", false,
                  "int t[4] = {1}; printf(\"%d \", binToDecimal(t)); sumNim(t, t);",
                  "8 missing differ");
}

Test(build_repairs, a_changed_signature_costs_no_caller) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_edit(bench, VERSION_2, "binToDecimal(const int *tab)",
               "binToDecimal(const int *tab, int n)");
    bench_edit(bench, VERSION_2, "binToDecimal(total)", "binToDecimal(total, 4)");
    bench_edit(bench, VERSION_1, "bool over(const int *tab", "int over(int *tab");
    bench_build(bench, NULL);
    expect_faults(bench, "ex3.q4:broken ex3.q6:broken");
    expect_in(bench, "ex3.q6", "findings", "int binToDecimal(const int *tab)");
    expect_output(bench, "ex3.q8", false, PRINT_FAVORABLE, "1");
    expect_output(bench, "ex3.q5", true, "printf(\"%d\", over((int[]){0}, 1));", "1");
}

Test(build_repairs, a_changed_signature_is_caught_without_the_header) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_remove(bench, "square_root.c");
    bench_append(bench, "square_root.c", "double squareRoot(double a, double e) { return a + e; }");
    bench_edit(bench, VERSION_1, "#include \"nim.h\"", "#include <stdbool.h>");
    bench_edit(bench, VERSION_1, "over(const int *tab", "over(int tab[]");
    bench_build(bench, NULL);
    expect_faults(bench, "ex2:broken");
    expect_standing(bench, true, true);
}

Test(build_repairs, a_signature_changed_in_the_header_too_is_caught) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_edit(bench, "board.h", "int nFree(const Board *b)", "int nFree(Board b)");
    bench_edit(bench, "board.c", "int nFree(const Board *b)", "int nFree(Board b)");
    bench_edit(bench, "board.c", "if (isFree(b, row, col)) {\n                count",
               "if (isFree(&b, row, col)) {\n count");
    bench_edit(bench, "main.c", "nFree(&b)", "nFree(b)");
    bench_edit(bench, "board.h", "void forbidLine", "int forbidLine");
    bench_edit(bench, "board.c", "void forbidLine", "int forbidLine");
    bench_edit(bench, "board.h", "void draw(const Board", "void draw(Board");
    bench_build(bench, NULL);
    expect_faults(bench, "step9:broken");
    expect_in(bench, "step11", "findings", "forbidLine must have the signature");
    expect_output(bench, "step11", false,
                  "Board b; init(&b); forbid(&b, 0, 0); printf(\"%x \", b.cases[7][7]); "
                  "forbidLine(&b, 0, 0, 1, 1);",
                  "e76f6f missing forbidLine");
}

Test(build_repairs, errors_in_headers_and_variables_cost_only_themselves) {
    g_autoptr(Workbench) bench = bench_new("queens", "reference");
    bench_edit(bench, "board.h", "void init(Board *b);", "void init(Board *b)\nint oops(Bord b);");
    bench_edit(bench, "board.h", "#include \"constants.h\"", "");
    bench_edit(bench, "board.c", "0xE76F6F", "ORANGE");
    bench_edit(bench, "machine.h", "bool check", "check");
    bench_edit(bench, "machine.h", "int k);", "int k;");
    bench_edit(bench, "main.c", "int row;", "int row");
    bench_build(bench, NULL);
    expect_faults(bench, "step10:broken");
    expect_output(bench, "step11", false, "printf(\"%d\", colors[7]);", "0");
}
