/* Every way in which a suite's test can fail or end early, and what only Valgrind makes fail. */
#include "support/support.h"

#define IN_SCRATCH "PATH=$PWD/build:$PATH; cd $T; "
#define JUDGED "#include \"judge.h\"\n"
#define NEW_API JUDGED "#include <criterion/new/assert.h>\n"
#define BAD "static void bad(void) { cr_assert_eq(1, 2, \"in a set-up or teardown\"); }\n"
#define NOTHING "static void nothing(void) {}\n"

/* Q stands for the question's suite, whose one test is `t`. */
typedef struct {
    const char *question;
    const char *suite;
    const char *said; /* NULL if the test passes. */
} Example;

static const char answer[] =
    "#include <stdlib.h>\n"
    "int exact(int n) { return (1e18L + n) - 1e18L; }\n"
    "int leaky(int n) { return malloc(4) != NULL ? n : 0; }\n"
    "int unset(int n) { int *p = malloc(4); n = *p; free(p); return n; }\n";

static Scratch *exam_of(const Example *examples, size_t count) {
    Scratch *scratch = new_scratch();
    g_autoptr(GString) rubric =
        g_string_new("[exam]\ntitle = lab\nfiles = a.c\nout_of = 1\ncapped = yes\n"
                     "[program a]\nsources = a.c\n");
    g_autoptr(GString) blank = g_string_new("");
    g_autoptr(GString) code = g_string_new(answer);
    for (const Example *example = examples; example < examples + count; example++) {
        const char *id = example->question;
        g_autofree char *path = g_strdup_printf("tests/lab/%s.c", id);
        g_autoptr(GString) suite = g_string_new(example->suite);
        g_string_replace(suite, "Q", id, 0);
        put_file(scratch->path, path, suite->str);
        g_string_append_printf(rubric,
                               "[question %s]\ntitle = %s\npoints = 1\nfile = a.c\n"
                               "defines = f_%s\ngroup.all = 1: t\n",
                               id, id, id);
        g_string_append_printf(blank, "int f_%s(void) { return 0; }\n", id);
        g_string_append_printf(code, "int f_%s(void) { return 1; }\n", id);
    }
    put_file(scratch->path, "subject/lab/exam.ini", rubric->str);
    put_file(scratch->path, "student_template/lab/a.c", blank->str);
    put_file(scratch->path, "work/a.c", code->str);
    return scratch;
}

/* What the student reads of one question. */
static char *feedback_on(const char *feedback, const char *question) {
    g_autofree char *heading = g_strdup_printf("\n%s  %s (a.c)", question, question);
    const char *start = strstr(feedback, heading);
    const char *end = start != NULL ? strstr(start, "\n\n\n") : NULL;
    return start == NULL ? NULL : end != NULL ? g_strndup(start, end - start) : g_strdup(start);
}

/* Returns the text of grades.csv. */
static char *assert_verdicts(const Example *examples, size_t count) {
    g_autoptr(Scratch) scratch = exam_of(examples, count);
    must_run(scratch, "make -s all; " IN_SCRATCH "examiner grade work");
    g_autofree char *feedback = get_file(scratch->path, "results/lab/students/work.txt");
    for (const Example *example = examples; example < examples + count; example++) {
        g_autofree char *said = feedback_on(feedback, example->question);
        cr_assert_eq(said == NULL, example->said == NULL, "%s:\n%s", example->question, feedback);
        if (said != NULL) {
            assert_contains(said, example->said);
            assert_lacks(said, ": 1 / 1");
        }
    }
    return get_file(scratch->path, "results/lab/grades.csv");
}

Test(assertions, a_test_passes_only_if_it_ends_without_failure) {
    static const Example examples[] = {
        {"holds", JUDGED "Test(Q, t) { cr_assert_eq(1, 1); cr_log_warn(\"a\"); }", NULL},
        {"holds_new", NEW_API "Test(Q, t, .timeout = 99) { cr_expect(eq(int, 1, 1)); }", NULL},
        {"own_fini", JUDGED NOTHING "Test(Q, t, .init = nothing, .fini = nothing) {}", NULL},
        {"asserts", JUDGED "Test(Q, t) { cr_assert_eq(1, 2); }", "(1) == (2) is false"},
        {"expects", JUDGED "Test(Q, t) { cr_expect_eq(1, 2, \"why\"); cr_assert(1); }", "why"},
        {"asserts_new", NEW_API "Test(Q, t) { cr_assert(eq(int, 40 + 1, 2)); }", "actual: 41"},
        {"expects_new", NEW_API "Test(Q, t) { cr_expect(all(1, 0), \"why\"); }", "why"},
        {"fatal", NEW_API "Test(Q, t) { cr_fatal(\"why\"); }", "why"},
        {"fails", NEW_API "Test(Q, t) { cr_fail(\"why\"); }", "why"},
        {"aborts", JUDGED "Test(Q, t) { criterion_abort_test(); }", "cut short"},
        {"skips", JUDGED "Test(Q, t) { cr_skip_test(\"why\"); }", "skipped: why"},
        {"hangs", JUDGED "Test(Q, t, .timeout = 0.1) { for (;;) {} }", "within its 0.1 seconds"},
        {"in_init", JUDGED BAD "Test(Q, t, .init = bad) {}", "in a set-up"},
        {"in_fini", JUDGED BAD "Test(Q, t, .fini = bad) {}", "or teardown"},
        {"suite_init", JUDGED BAD "TestSuite(Q, .init = bad);\nTest(Q, t) {}", "in a set-up"},
        {"suite_fini", JUDGED BAD "TestSuite(Q, .fini = bad);\nTest(Q, t) {}", "or teardown"},
        {"suite_time", JUDGED "TestSuite(Q, .timeout = 0.1);\nTest(Q, t) { for (;;) {} }",
         "within"},
        {"still_leaks",
         JUDGED NOTHING "Test(Q, t, .fini = nothing) { call_int(\"leaky\", INT(1)); }",
         "never freed"},
        {"plain", "#include <criterion/criterion.h>\nTest(Q, t) { cr_assert(0, \"why\"); }", "why"},
        {"parameters",
         JUDGED "#include <criterion/parameterized.h>\n"
                "ParameterizedTestParameters(Q, t) {\n"
                "static int all[] = {1, 2}; return cr_make_param_array(int, all, 2); }\n"
                "ParameterizedTest(int *n, Q, t) { cr_assert(*n == 1, \"not for %d\", *n); }",
         "not for 2"},
    };
    g_autofree char *grades = assert_verdicts(examples, G_N_ELEMENTS(examples));
    assert_contains(grades, "skips/t was skipped");
}

Test(assertions, a_suite_that_breaks_is_the_graders_error) {
    static const Example examples[] = {
        {"exits", JUDGED "Test(Q, t) { exit(0); }", "exits/t, the test itself exited"},
        {"aborts", JUDGED "Test(Q, t) { abort(); }", "aborts/t, the test itself crashed"},
        {"late", JUDGED "Test(Q, t, .fini = abort) {}", "late/t, the test itself crashed"},
        {"off", JUDGED "Test(Q, t, .disabled = true) {}", "off/t, .disabled"},
        {"all_off", JUDGED "TestSuite(Q, .disabled = true);\nTest(Q, t) {}",
         "all_off/t, .disabled"},
        {"signal", JUDGED "Test(Q, t, .signal = 6) { abort(); }", "signal/t, .signal"},
    };
    g_autoptr(Scratch) scratch = exam_of(examples, G_N_ELEMENTS(examples));
    must_run(scratch, "make -s all");
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        g_auto(Run) run =
            shell(scratch, IN_SCRATCH "examiner check --exam lab -q %s work", examples[i].question);
        cr_assert_eq(run.status, 2, "%s", run.output);
        assert_contains(run.output, examples[i].said);
    }
}

#define EXACT "expect_int(call_int(\"exact\", INT(3)), 3); "

Test(assertions, long_double_is_right_and_memory_is_still_checked) {
    static const Example examples[] = {
        {"right", JUDGED "Test(Q, t) { " EXACT EXACT "}", NULL},
        {"wrong", JUDGED "Test(Q, t) { expect_int(call_int(\"exact\", INT(3)), 4); }",
         "expected 4"},
        {"leaks", JUDGED "Test(Q, t) { " EXACT "call_int(\"leaky\", INT(1)); }", "never freed"},
        {"unset", JUDGED "Test(Q, t) { int_of(call_int(\"unset\", INT(1))); }",
         "never initialised"},
        {"later", JUDGED "Test(Q, t) { " EXACT "int_of(call_int(\"unset\", INT(1))); }",
         "never initialised"},
    };
    g_autofree char *grades = assert_verdicts(examples, G_N_ELEMENTS(examples));
    assert_lacks(grades, "Valgrind");
}

Test(assertions, memory_that_could_not_be_checked_asks_for_a_review) {
    static const Example examples[] = {
        {"cut",
         JUDGED "Test(Q, t) { cr_assert_eq(int_of(call_int(\"exact\", INT(3))), 3); " EXACT "}",
         NULL}};
    g_autofree char *grades = assert_verdicts(examples, G_N_ELEMENTS(examples));
    assert_contains(grades, "only partly checked");
}
