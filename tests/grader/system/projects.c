/* Small projects that pass under plain GCC and Criterion: `examiner new --from` takes each as it
 * is, and a right answer gets full marks. */
#include "support/support.h"

#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "
#define SUITE                                                                                      \
    "#include <criterion/criterion.h>\n#include <criterion/redirect.h>\n#include "                 \
    "<stdlib.h>\n#include <string.h>\n"
#define TWICE "int twice(int n) { return 2 * n; }\n"
#define TESTS_TWICE SUITE "int twice(int);\nTest(twice, doubles) { cr_assert_eq(twice(2), 4); }\n"

/* Pairs of a path and a text. */
#define new_project(...) project_of(__VA_ARGS__, NULL)

static G_GNUC_NULL_TERMINATED Scratch *project_of(const char *path, ...) {
    Scratch *scratch = new_scratch();
    va_list rest;
    va_start(rest, path);
    for (; path != NULL; path = va_arg(rest, const char *)) {
        put_file(scratch->path, path, va_arg(rest, const char *));
    }
    va_end(rest);
    return scratch;
}

/* Imports old/, and marks class/ with the solution and the template in it. `parts` must be in what
 * is printed, in grades.csv or in exam.ini. */
static void expect_import(const Scratch *scratch, const char *const *parts) {
    g_auto(Run) run = shell(
        scratch, IN_SCRATCH
        "mkdir -p class && examiner new lab --from old && cp -r reference/lab class/solution && "
        "cp -r student_template/lab class/template && examiner grade class --class && cat "
        "results/lab/grades.csv subject/lab/exam.ini");
    cr_assert_eq(run.status, 0, "%s", run.output);
    cr_assert(g_regex_match_simple("^solution,([0-9]+),\\1,ok,", run.output, G_REGEX_MULTILINE, 0),
              "%s", run.output);
    assert_contains(run.output, "\ntemplate,0,");
    FOR_EACH_TEXT (part, parts) {
        assert_contains(run.output, part);
    }
}

Test(projects, the_makefile_gives_the_flags_and_the_sources) {
    g_autoptr(Scratch) scratch = new_project(
        "old/Makefile",
        "SOURCES := $(shell find src -name '*.c')\nall:\n\tcc -o tool $(SOURCES) -L. -lmy\ndebug: "
        "CFLAGS += -DDEBUG\n"
        "tests_run:\n\tcc -std=c99 -D SIZE=4 -DNAME='\"a b\"' -fshort-enums -Iinclude -o unit "
        "$(SOURCES) tests/*.c -lcriterion --coverage\n",
        "old/include/my.h", "int size(void);\nint length(const char *);\n", "old/src/size.c",
        "#include <my.h>\nint size(void) { return SIZE + length(NAME); }\n", "old/lib/length.c",
        "int length(const char *text) { return *text ? 1 + length(text + 1) : 0; }\n",
        "old/bonus/size.c", "int size(void) { return -1; }\n", "old/tests/size.c",
        SUITE "#include <my.h>\nTest(size, is_set) { cr_assert_eq(size(), SIZE + 3); }\n"
              "Test(Size, is_positive) { cr_assert_gt(length(NAME), 0); }\n");
    expect_import(scratch,
                  TEXTS("flags = -std=c99 -DSIZE=4 '-DNAME=\"a b\"'\n", "left out: -fshort-enums\n",
                        "not built with them: bonus/size.c\n", "[program tool]", "_2]"));
}

Test(projects, a_supplied_object_shares_variables_and_streams_with_the_student) {
    g_autoptr(Scratch) scratch = new_project(
        "util.c",
        "#include <stdio.h>\nint calls;\nint twice(int);\nint (*const table[])(int) = {twice};\n"
        "int quad(int n) { fflush(stderr); calls++; return table[0](table[0](n)); }\n",
        "old/twice.c", "int calls;\nint twice(int n) { return 2 * n + 0 * calls++; }\n",
        "old/tests/t.c",
        SUITE "extern int calls;\nint twice(int), quad(int);\nTest(twice, counts) { "
              "cr_assert_eq(quad(twice(1)), 8); cr_assert_eq(calls, 4); }\n");
    must_run(scratch, "cd $T; gcc -fcommon -fPIE -c util.c && ar rc old/libutil.a util.o");
    expect_import(scratch, TEXTS("given/libutil.a"));
}

Test(projects, a_test_runs_the_students_build_of_the_program) {
    g_autoptr(Scratch) scratch =
        new_project("old/Makefile", "bin/shout: main.c loud.c\n\tcc -o $@ $^\n", "old/main.c",
                    "#include <stdio.h>\nint loud(int);\nint main(void) {\n for (int c; (c = "
                    "getchar()) != EOF;) { putchar(loud(c)); }\n return 0;\n}\n",
                    "old/loud.c", "int loud(int c) { return c == 'a' ? 'A' : c; }\n",
                    "old/rsrc/in.txt", "ab\n", "old/rsrc/out.txt", "Ab\n", "old/tests/t.c",
                    SUITE "Test(whole, shouts) { cr_assert_eq(system(\"bin/shout <rsrc/in.txt | "
                          "cmp - rsrc/out.txt\"), 0); }\n"
                          "int loud(int);\nTest(loud, raises) { cr_assert_eq(loud('a'), 'A'); }\n");
    must_run(scratch, "cd $T; mkdir -p class/{own,mute}; cp old/*.c class/mute; echo 'int loud(int "
                      "c) { return 0 * c; }' >class/mute/loud.c; "
                      "cp old/main.c class/own; echo \"int loud(int c) { return c - 32 * (c == "
                      "'a'); }\" >class/own/case.c");
    expect_import(scratch, TEXTS("defines = main", "\nown,2,2,ok,", "\nmute,1,2,review,"));
}

Test(projects, a_suite_reaches_static_names_by_including_the_file) {
    g_autoptr(Scratch) scratch = new_project(
        "old/count.c",
        "typedef struct { int low; } Pair;\nstatic int total;\nstatic int add(Pair p) { return "
        "total += p.low; }\nint add_twice(int n) { add((Pair){n}); return add((Pair){n}); }\n",
        "old/tests/t.c",
        SUITE "#include \"../count.c\"\nTest(add, keeps) { total = 1; add((Pair){.low = 2}); "
              "cr_assert_eq(total, 3); }\n"
              "Test(add_twice, adds) { total = 1; cr_assert_eq(add_twice(2), 5); }\n",
        "class/own/count.c",
        "typedef struct { long spare; int low; } Pair;\nstatic int total = 0;\nstatic int add(Pair "
        "p) { total = total + p.low; return total; }\nint add_twice(int n) { return "
        "add((Pair){.low = 2 * n}); }\n");
    expect_import(scratch, TEXTS("\nown,2,2,ok,"));
}

Test(projects, a_suite_may_define_malloc_use_hooks_and_feed_stdin) {
    g_autoptr(Scratch) scratch = new_project(
        "old/lab.c",
        "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\nchar *copy(const char *s) { "
        "char *p = malloc(strlen(s) + 1); return p ? strcpy(p, s) : NULL; }\n"
        "int next(FILE *f) { return fgetc(f); }\nint order(const char *a, const char *b) { return "
        "(*a > *b) - (*a < *b); }\n",
        "old/tests/t.c",
        SUITE
        "#include <criterion/hooks.h>\nchar *copy(const char *);\nint next(FILE *), order(const "
        "char *, const char *);\nstatic int starved;\nvoid *__libc_malloc(size_t);\n"
        "void *malloc(size_t n) { return starved ? NULL : __libc_malloc(n); }\n"
        "ReportHook(PRE_ALL)(struct criterion_test_set *set) { FILE *f = fopen(\"n.txt\", \"w\"); "
        "fputs(\"7\", f); fclose(f); }\n"
        "Test(copy, starved) { char *p = copy(\"a\"); cr_assert_str_eq(p, \"a\"); free(p); starved "
        "= 1; p = copy(\"a\"); starved = 0; cr_assert_null(p); }\n"
        "Test(next, of_file) { FILE *f = fopen(\"n.txt\", \"r\"); cr_assert_eq(next(f), '7'); "
        "fclose(f); }\n"
        "Test(next, of_input) { FILE *f = cr_get_redirected_stdin(); fputs(\"x\", f); fclose(f); "
        "cr_assert_eq(next(stdin), 'x'); }\n"
        "Test(order, is_folded) { cr_assert_eq(order(\"a\", \"c\"), strcmp(\"a\", \"c\")); }\n");
    must_run(scratch, "cd $T; mkdir -p class/duplicates; sed 's/char .p = malloc.*; }/return "
                      "strdup(s); }/' old/lab.c >class/duplicates/lab.c");
    expect_import(scratch, TEXTS("\nduplicates,4,4,ok,"));
}

Test(projects, static_functions_may_share_a_name) {
    g_autoptr(Scratch) scratch = new_project(
        "old/a.c",
        "static int twice(int n) { return n + n + 1; }\nint odd(int n) { return twice(n); }\n",
        "old/b.c", TWICE, "old/tests/t.c",
        TESTS_TWICE "int odd(int);\nTest(odd, is_odd) { cr_assert_eq(odd(2), 5); }\n");
    expect_import(scratch, TEXTS("\nsolution,2,2,"));
}

Test(projects, a_student_names_and_arranges_files_freely) {
    g_autoptr(Scratch) scratch =
        new_project("old/twice.c", TWICE, "old/tests/t.c", TESTS_TWICE, "class/renamed/double.c",
                    TWICE, "class/tested/src/twice.c", TWICE, "class/tested/test/twice.c",
                    TESTS_TWICE, "class/nested/src/core/util.c",
                    "#include <bits.h>\nint twice(int n) { return sum(n, n); }\n",
                    "class/nested/src/math/util.c", "int sum(int a, int b) { return a + b; }\n",
                    "class/nested/include/bits.h", "int sum(int, int);\n");
    expect_import(scratch, TEXTS("\nrenamed,1,1,ok,", "\ntested,1,1,ok,", "\nnested,1,1,ok,"));
}

Test(projects, another_framework_is_named_as_such) {
    g_autoptr(Scratch) scratch =
        new_project("old/twice.c", TWICE, "old/test/t.c", "#include \"unity.h\"\n");
    g_auto(Run) run = shell(scratch, IN_SCRATCH "examiner new lab --from old");
    cr_assert_eq(run.status, 2);
    assert_contains(run.output, "t.c is written for another test framework");
}
