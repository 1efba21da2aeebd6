/* Ordinary C that glibc, GCC or Linux would refuse; and C that would switch our checks off. */
#include "support/workbench.h"

#define FILE_2 "nim_version_2.c"
#define PRINT_VALUE "printf(\"%d\", binToDecimal((int[]){0, 0, 0, 0}));"

/* Builds the reference with `top` before binToDecimal, and `ending` in place of its return. */
static Workbench *build_with(const char *top, const char *ending) {
    Workbench *bench = bench_new("ie2016", "reference");
    g_autofree char *start = g_strconcat(top, "\nint binTo", NULL);
    bench_edit(bench, FILE_2, "return value;", ending);
    bench_edit(bench, FILE_2, "int binTo", start);
    bench_build(bench, "ex3.q6");
    return bench;
}

static guint count_findings(const Workbench *bench, FindingKind kind) {
    guint count = 0;
    FOR_EACH (const Finding, finding, bench->record->findings) {
        count += finding->kind == kind;
    }
    return count;
}

static void expect_clean(const Workbench *bench, const char *value) {
    expect_standing(bench, true, false);
    expect_in(bench, NULL, "findings", "[]");
    expect_output(bench, "ex3.q6", false, PRINT_VALUE, value);
}

Test(build_habits, names_that_iso_c_leaves_free_are_the_students) {
    g_autoptr(Workbench) bench = build_with(
        "#include <limits.h>\n#include <math.h>\n#include <string.h>\n#include <time.h>\n"
        "#define MAX_INPUT 1\nint index, y1, optind, linux, unix;\n"
        "typedef enum { select = 2 } mode_t;\nstruct timeval { int drem; };\n"
        "double j0(double x) { return x + 4; }\nstatic int random(int n) { return n; }\n"
        "int getline(void) { const double M_E = 16; return M_E; }\n"
        "#ifndef M_PI\n#define M_PI 0\n#endif",
        "char *copy = strdup(\"ab\"); index = (int)M_PI * 100; free(copy);\n"
        "return index + y1 + optind + MAX_INPUT + select + j0(0) + random(8) + getline();");
    expect_clean(bench, "331");
}

Test(build_habits, names_of_iso_c_are_not_free) {
    g_autoptr(Workbench) bench = build_with("int remove(int n) { return n; }", "return value;");
    expect_standing(bench, false, true);
    expect_in(bench, NULL, "findings", "conflicting types for 'remove'");
}

Test(build_habits, inline_works_in_every_style) {
    g_autoptr(Workbench) bench = bench_new("ie2016", "reference");
    bench_append(bench, "fast.h",
                 "#define FAST inline\nFAST int one(void) { return 1; }\ninline int two(void);\n"
                 "extern inline int four(void) { return 4; }\n");
    bench_edit(bench, "nim_version_1.c", "", "#include \"fast.h\"\n");
    bench_append(bench, "nim_version_1.c",
                 "inline int two(void) { return 2; }\nint four(void) { return 4; }\n"
                 "inline int own(void) { return one(); }\n");
    bench_edit(bench, FILE_2, "", "#include \"fast.h\"\ninline int own(void) { return 8; }\n");
    bench_edit(bench, FILE_2, "return value;", "return one() + two() + four() + own();");
    bench_build(bench, NULL);
    expect_clean(bench, "15");
}

Test(build_habits, windows_code_works_and_gets_a_note) {
    g_autoptr(Workbench) bench = build_with(
        "#include \"stdafx.h\"\n#include <Windows.h>\n#include <conio.h>\n#include <string.h>\n"
        "#pragma warning(disable : 4996)",
        "char word[4], letter, rest[8], text[32]; int n; __int64 big = 1; BOOL yes = TRUE;\n"
        "SetConsoleOutputCP(CP_UTF8); Sleep(1); clrscr(); _getch();\n"
        "sscanf_s(\"ab % x 9 7 ]z\", \"%s %% %c %*d %d %[]z]\", word, 4, &letter, 1, &n, rest, "
        "8);\n"
        "strcpy_s(text, sizeof text, word); strcat_s(text, sizeof text, rest);\n"
        "printf_s(\"%s%c%I64d \", strrev(text), letter, big); return max(n, yes);");
    expect_standing(bench, true, false);
    cr_expect_eq(count_findings(bench, FINDING_NOTE), bench->record->findings->len);
    expect_in(bench, NULL, "findings", "conio.h is not portable");
    expect_output(bench, "ex3.q6", false, PRINT_VALUE, "z]bax1 7");
}

Test(build_habits, portable_code_and_own_versions_get_no_note) {
    g_autoptr(Workbench) bench = build_with(
        "#ifdef _WIN32\n#include <windows.h>\n#else\n#define Sleep(time) (time)\n#endif\n"
        "static int getch(void) { return 2; }",
        "int itoa = Sleep(1); return itoa + getch();");
    expect_clean(bench, "3");
}

Test(build_habits, nothing_switches_the_bounds_check_off) {
    FOR_EACH_TEXT (
        top, TEXTS("__attribute__((no_sanitize(\"bounds-strict\", \"bounds\", \"address\")))",
                   "[[gnu::__no_sanitize_undefined__]]",
                   "#define OFF(a, b) __attribute__((a##b))\nOFF(no_sanitize, _undefined)",
                   "#undef no_sanitize_undefined\n__attribute__((no_sanitize_undefined))",
                   "static void __ubsan_handle_out_of_bounds(void *a, void *b) { (void)(a == b); }",
                   ("void quiet(void) __asm__(\"__ubsan_handle_out_of_bounds\");\n"
                    "void quiet(void) {}"))) {
        g_autoptr(Workbench) bench =
            build_with(top, "struct { int a[1], b; } s = {{0}, 0}; return s.a[value + 1];");
        expect_standing(bench, true, true);
        expect_output(bench, "ex3.q6", false, PRINT_VALUE, "out of bounds");
    }
}

Test(build_habits, nothing_switches_a_warning_off) {
    FOR_EACH_TEXT (top, TEXTS("#pragma GCC diagnostic ignored \"-Wunused-variable\"",
                              "%:pragma GCC diag\\\nnostic ignored \"-Wunused-variable\"",
                              "#define DO(x) _Pragma(#x)\n"
                              "DO(GCC diagnostic ignored \"-Wunused-variable\")")) {
        g_autoptr(Workbench) bench = build_with(top, "int idle; return value;");
        expect_standing(bench, true, true);
        cr_expect_eq(bench->record->findings->len, 1);
        expect_in(bench, NULL, "findings", "unused variable 'idle'");
    }
}

Test(build_habits, harmless_attributes_and_pragmas_are_left_alone) {
    g_autoptr(Workbench) bench =
        build_with("_Pragma(\"pack(1)\") struct Packed { char a; int b; };\n"
                   "static int optimize(int n) { return n; }",
                   "__attribute__((unused)) int idle; return optimize(sizeof(struct Packed));");
    expect_clean(bench, "5");
}
