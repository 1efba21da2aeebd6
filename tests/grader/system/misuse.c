/* Types that judge.h cannot carry and fixtures that cannot work stop the teacher. The others work.
 */
#include "support/support.h"

#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "

/* An exam of one question. Each line of `tests` is the body of a test, and keeps its number plus 1.
 */
static Scratch *new_exam(const char *reference, const char *const *tests) {
    Scratch *scratch = new_scratch();
    g_autoptr(GString) rubric =
        g_string_new("[exam]\ntitle = t\nfiles = a.c\nout_of = 1\n"
                     "[program a]\nsources = a.c\n[question q1]\ntitle = t\n"
                     "points = 1\nfile = a.c\ndefines = f\ngroup.all = 1:");
    g_autoptr(GString) suite = g_string_new("#include \"judge.h\"\n");
    for (int i = 0; tests[i] != NULL; i++) {
        g_string_append_printf(rubric, " t%d", i);
        g_string_append_printf(suite, "Test(q1, t%d) { %s; }\n", i, tests[i]);
    }
    put_file(scratch->path, "subject/lab/exam.ini", rubric->str);
    put_file(scratch->path, "tests/lab/q1.c", suite->str);
    put_file(scratch->path, "reference/lab/a.c", reference);
    put_file(scratch->path, "student_template/lab/a.c", "");
    put_file(scratch->path, "class/right/a.c", reference);
    return scratch;
}

static void assert_stopped(const Scratch *scratch, const char *const *patterns) {
    g_auto(Run) run = shell(scratch, "make -s all; " IN_SCRATCH "examiner grade class --exam lab");
    cr_assert_eq(run.status, 2, "%s", run.output);
    FOR_EACH_TEXT (pattern, patterns) {
        cr_assert(g_regex_match_simple(pattern, run.output, 0, 0), "%s in %s", pattern, run.output);
    }
    must_run(scratch, "test ! -e $T/results/lab/grades.csv");
}

Test(misuse, each_call_that_cannot_work_is_named_with_its_line) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_exam(
        "#include <stddef.h>\ntypedef long Big;\nBig f(int n) { return n; }\n"
        "float half(float x) { return x / 2; }\nchar *word(void) { return \"a\"; }\n"
        "int add(int a, char b) { return a + b; }\ndouble same(double x) { return x; }\n"
        "int second(const long *t) { return t[1]; }\nsize_t huge(void) { return 1UL << 40; }\n"
        "long totals[2];\nvoid take(float x) {}\n",
        TEXTS("expect_int(call_int(\"f\", INT(1)), 1)", "call_double(\"half\", DOUBLE(1))",
              "call_int(\"word\")", "call_int(\"add\", INT(1))",
              "call_int(\"add\", INT(1), INT(300))", "call_int(\"same\", DOUBLE(1))",
              "call_double(\"same\", INT(1))",
              "expect_int(call_int(\"second\", INTS(1, 2, 3, 4)), 2)", "call_int(\"huge\")",
              "read_ints(\"totals\", 2)", "call_void(\"take\", DOUBLE(1))", "call_int(\"ad\")",
              "use_fixture(\"absent\")",
              "call_void(\"word\"); use_fixture(\"late\"); call_void(\"word\")",
              "call_int(g_strconcat(\"ha\", \"lf\", NULL), DOUBLE(1))",
              "expect_int(call_double(\"same\", DOUBLE(2)), 2)"));
    put_file(scratch->path, "tests/lab/fixtures/late.c", "int rand(void) { return 4; }");
    assert_stopped(scratch,
                   TEXTS("q1.c:2: .*`Big f\\(int\\)`.*call_int cannot.*plain Criterion",
                         "q1.c:3: .*call_double cannot carry the type `float`",
                         "q1.c:4: .*`char \\*`.*plain", "q1.c:5: .*passes 1 argument: pass 2",
                         "q1.c:6: .*argument 2 .*`char`", "q1.c:7: .*use call_double",
                         "q1.c:8: .*use DOUBLE", "q1.c:10: huge\\(\\) returns more",
                         "q1.c:11: .*read_ints cannot", "q1.c:12: .*`float`",
                         "q1.c:13: .*has ad: check its spelling",
                         "q1.c:14: there is no fixtures/absent.c",
                         "q1.c:15: this fixture comes after", "q1.c:16: .*`float`"));
    /* These two could be meant, so they count once the reference is seen to fail. The
     * second time, the verdict comes from the compiled exam. */
    must_run(scratch, "sed -i '1b; 9b; 17b; s/{.*/{}/' $T/tests/lab/q1.c");
    for (int round = 0; round < 2; round++) {
        assert_stopped(scratch,
                       TEXTS("q1.c:9: .*`const long \\*`", "q1.c:17: .*same for an integer"));
    }
}

Test(misuse, a_fixture_that_cannot_work_is_named_with_its_line) {
    hide_valgrind();
    g_autoptr(Scratch) scratch =
        new_exam("int f(void) { return 1; }\n",
                 TEXTS("use_fixture(\"misspelt\")", "use_fixture(\"private\")",
                       "use_fixture(\"needy\")", "use_fixture(\"macro\")"));
    put_file(scratch->path, "tests/lab/fixtures/misspelt.c", "\nint strlne(void) { return 0; }");
    put_file(scratch->path, "tests/lab/fixtures/private.c", "static int rand(void) { return 0; }");
    put_file(scratch->path, "tests/lab/fixtures/needy.c",
             "void fixture_fial(void);\nint rand(void) { fixture_fial(); }");
    put_file(scratch->path, "tests/lab/fixtures/macro.c", "int isnan(double x) { return 0; }");
    assert_stopped(scratch, TEXTS("misspelt.c:2: nothing uses strlne", "private.c:1: .*not static",
                                  "needy.c:1: .*fixture_fial", "macro.c:1: .*place of isnan"));
}

#define BAN(name) "void " #name "(void) { fixture_fail(\"calls " #name "\"); }\n"

/* Each student but the right one changes the reference so that one test fails. */
Test(misuse, what_can_be_carried_or_replaced_is) {
    hide_valgrind();
    g_autoptr(Scratch) scratch = new_exam(
        "#include <ctype.h>\n#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
        "#include <string.h>\n"
        "int f(const char *s) { int n = 0; while (s[n]) n++; return n; }\n"
        "size_t size(long n) { return n / 5; }\nint flag(int n) { return n << 8; }\n"
        "bool big(int n) { return n > 1000; }\nsigned char less(signed char c) { return c - 2; }\n"
        "unsigned top(void) { return -1; }\nvoid fill(char *s, int *t) { strcpy(s, \"abc\"); }\n"
        "int copy(void) { int *p = malloc(4); if (!p) return -1; *p = 1; free(p); return 1; }\n",
        TEXTS("use_fixture(\"bans\"); expect_int(call_int(\"f\", STRING(\"abc\")), 3)",
              "expect_int(call_int(\"size\", INT(5000000000)), 1000000000)",
              "expect_bool(call_bool(\"flag\", INT(1)), true)",
              "expect_int(call_int(\"big\", INT(999)), 0)",
              "expect_int(call_int(\"less\", INT(1)), -1)", "expect_int(call_int(\"top\"), -1)",
              ("cr_assert_str_eq((char *)ints_after(call_void(\"fill\", unset_ints(1, \"s\"), "
               "INT(0)), 0), \"abc\")"),
              "use_fixture(\"full\"); expect_int(call_int(\"copy\"), -1)",
              ("use_fixture(\"counts\"); call_int(\"copy\"); expect_ints(call_ints(2, \"tally\"), "
               "(int[]){1, 1})")));
    put_file(scratch->path, "tests/lab/fixtures/bans.c",
             "#include \"fixture.h\"\n" BAN(strlen) BAN(qsort) BAN(printf) BAN(isalpha) BAN(sscanf)
                 BAN(time));
    put_file(scratch->path, "tests/lab/fixtures/full.c",
             "void *malloc(unsigned long n) { return 0; }");
    put_file(scratch->path, "tests/lab/fixtures/unused.c", "int rand(void) { return 4; }");
    put_file(scratch->path, "tests/lab/fixtures/counts.c",
             "#include <dlfcn.h>\n#include <stdlib.h>\n#include <string.h>\nstatic int n[2];\n"
             "#define REAL(f) ((__typeof__(f) *)dlsym(RTLD_NEXT, #f))\n"
             "void *malloc(size_t size) { n[0]++; return REAL(malloc)(size); }\n"
             "void free(void *p) { n[1]++; REAL(free)(p); }\n"
             "int *tally(void) { return memcpy(calloc(2, 4), n, 8); }\n");
    const char *const faults[][3] = {
        {"int n = 0;", "int n = strlen(\"\");", "calls strlen"},
        {"int n = 0;", "int n = 0; void (*sort)() = qsort; sort(&n, 1, 4, 0);", "calls qsort"},
        {"int n = 0;", "int n = 0; printf(\"a\\n\");", "calls printf"},
        {"while (s[n])", "while (isalpha(s[n]))", "calls isalpha"},
        {"int n = 0;", "int n; sscanf(\"0\", \"%d\", &n);", "calls sscanf"},
        {"n / 5", "n / 5 + (1L << 32)", "returned 5294967296"},
        {"free(p);", "", "returned {1, 0}, expected {1, 1}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *file = g_strdup_printf("class/%zu/a.c", i);
        must_run(scratch, "cp -r $T/class/right $T/class/%zu", i);
        edit_file(scratch->path, file, faults[i][0], faults[i][1]);
    }
    g_auto(Run) run = shell(scratch, "make -s all; " IN_SCRATCH "examiner grade class --exam lab");
    assert_contains(run.output, "unused.c:1: no test loads this fixture");
    g_autofree char *grades = get_file(scratch->path, "results/lab/grades.csv");
    cr_assert(strstr(grades, "\nright,1,1,ok") != NULL, "%s%s", run.output, grades);
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *file = g_strdup_printf("results/lab/students/%zu.txt", i);
        g_autofree char *feedback = get_file(scratch->path, file);
        assert_contains(feedback, faults[i][2]);
    }
}
