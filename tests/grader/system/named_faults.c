/* A fault is told in the student's own names, for any exam. */
#include "diagnosis/runtime_checks.h"
#include "support/marking.h"

#define SAMPLE "tests/grader/samples/faults"

/* The comments above a function of the sample, and its name. */
static GRegex *question_pattern(void) {
    return g_regex_new("((?:^// .*\\n)+)int (\\w+)\\(int n\\)", G_REGEX_MULTILINE, 0, NULL);
}

/* Makes an exam with a question for each function, and a class that holds the sample. */
static void write_exam(const Scratch *scratch, const char *sample) {
    g_autoptr(GString) rubric =
        g_string_new("[exam]\ntitle = Faults\nout_of = 1\ncapped = yes\nfiles = faults.c\n"
                     "[program faults]\nsources = faults.c\n");
    g_autoptr(GString) suite = g_string_new("#include \"judge.h\"\n");
    g_autoptr(GString) stubs = g_string_new(NULL);
    g_autoptr(GString) answers = g_string_new(NULL);
    g_autoptr(GRegex) pattern = question_pattern();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, sample, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 2);
        g_string_append_printf(rubric,
                               "[question %s]\ntitle = it\npoints = 1\nfile = faults.c\n"
                               "defines = %s\ngroup.all = 1: once\n",
                               name, name);
        g_string_append_printf(
            suite, "Test(%s, once) { expect_int(call_int(\"%s\", INT(3)), 42); }\n", name, name);
        g_string_append_printf(stubs, "int %s(int n) { return n; }\n", name);
        g_string_append_printf(answers, "int %s(int n) { return 14 * n; }\n", name);
    }
    put_file(scratch->path, "subject/faults/exam.ini", rubric->str);
    put_file(scratch->path, "subject/faults/README.md", "Return 42.\n");
    put_file(scratch->path, "tests/faults/suite.c", suite->str);
    put_file(scratch->path, "reference/faults/faults.c", answers->str);
    put_file(scratch->path, "student_template/faults/faults.c", stubs->str);
    put_file(scratch->path, "class/sample/faults.c", sample);
}

static void expect_section(const char *feedback, const char *name, const char *comments) {
    g_autofree char *heading = g_strdup_printf("\n%s  it (", name);
    const char *start = strstr(feedback, heading);
    start = start != NULL ? start : "";
    const char *end = strstr(start, "\n\n\n");
    g_autofree char *section =
        g_strndup(start, end != NULL ? (size_t)(end - start) : strlen(start));
    g_auto(GStrv) lines = g_strsplit(comments, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        if (*line != '\0') {
            const bool is_there = strstr(section, strstr(line, ": ") + 2) != NULL;
            cr_expect_eq(is_there, g_str_has_prefix(line, "// says"), "%s%s", line, section);
        }
    }
}

Test(named_faults, each_fault_of_the_sample_is_named) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autofree char *sample = get_file(SAMPLE, "faults.c");
    write_exam(scratch, sample);
    must_run(scratch, "PATH=$PWD/build:$PATH; cd $T; examiner grade class");
    g_autofree char *feedback = get_file(scratch->path, "results/faults/students/sample.txt");
    g_autoptr(GRegex) pattern = question_pattern();
    g_autoptr(GMatchInfo) match = NULL;
    cr_assert(g_regex_match(pattern, sample, 0, &match));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *comments = g_match_info_fetch(match, 1);
        g_autofree char *name = g_match_info_fetch(match, 2);
        expect_section(feedback, name, comments);
    }
    assert_lacks(feedback, "0x");
    assert_lacks(feedback, "__check_");
    assert_lacks(feedback, "<fault>");
}

Test(named_faults, a_fault_inside_a_stand_in_is_placed_at_the_students_call) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt->checks_memory = true;
    attempt_inject(attempt, "board.c", "forbidLine", "int beyond = n; isFree(b, row, beyond);");
    attempt_mark(attempt, "step11");
    g_autofree char *place =
        g_strdup_printf("Memory error in board.c:%d\n", line_of(attempt, "board.c", "int beyond"));
    assert_feedback(attempt, "step11", place);
    assert_feedback(attempt, "step11", "isFree is called here with values");
    assert_feedback(attempt, "step11", "beyond = 8");
}

/* Under Valgrind, the assert that a test waits for is reported like any other. */
Test(named_faults, an_assert_that_fails_as_it_should_is_no_crash) {
    g_autoptr(Record) record = record_new();
    TestRun *run = question_add_run(record_add_question(record, "q1", ANSWER_READY));
    for (OutcomeStatus status = OUTCOME_FAILED; status <= OUTCOME_PASSED; status++) {
        Outcome *outcome = list_add(run->outcomes, outcome_new());
        outcome->status = status;
        list_add(outcome->findings,
                 finding_new(FINDING_CRASH, "a.c", 1, MESSAGE(MSG_STOPPED_HERE)));
    }
    forget_harmless_endings(run);
    cr_assert_eq(((Outcome *)run->outcomes->pdata[0])->findings->len, 1);
    cr_assert_eq(((Outcome *)run->outcomes->pdata[1])->findings->len, 0);
}

Test(named_faults, a_step_that_only_adds_to_earlier_functions_is_to_do_until_it_is_begun) {
    g_autoptr(Attempt) attempt = attempt_new("queens");
    attempt_rewrite(attempt, "main.c", "main", "openWindow(840, 840, \"queens\"); return play();");
    SourceFile *machine = (SourceFile *)submission_file(attempt->submission, "machine.c");
    g_free(machine->text);
    machine->text = g_strdup("#include \"machine.h\"\n"
                             "void permute(tab t, tab u, int k) { (void)t, (void)u, (void)k; }\n"
                             "bool check(tab t) { return t.v[0] != t.v[1]; }\n");
    attempt_mark(attempt, "step17");
    cr_assert_eq(result_mark(attempt->marked, "step17")->state, MARK_TODO);
}
