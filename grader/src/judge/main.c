/* The judge: an exam's suites, and what runs them. With --list it names its tests and their places;
 * otherwise it runs those that the plan in its working folder asks for, and writes their outcomes.
 *
 * Suites are written with Criterion's macros, but this file takes the place of Criterion's runner,
 * which passes a test that exits early and starts the whole program anew for each. Here a test runs
 * in a fork, which hands back an outcome only from its very last line. */
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "judge/case_tests.h"
#include "judge/own_run.h"
#include "judge/plain.h"
#include "judge/screen.h"
#include "judge/session.h"
#include "judge/stopwatch.h"
#include "judge/variant_filter.h"
#include "judge/verdict.h"

#include <criterion/logging.h>
#include <criterion/new/assert.h>
#include <criterion/parameterized.h>
#include <criterion/theories.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_DIALOGUE = 6000 };

typedef struct criterion_test_extra_data TestOptions;

/* Test and TestSuite leave pointers in these sections, whose bounds the linker gives. */
extern const struct criterion_test *__start_cr_tst[] __attribute__((weak));
extern const struct criterion_test *__stop_cr_tst[] __attribute__((weak));
extern const struct criterion_suite *__start_cr_sts[] __attribute__((weak));
extern const struct criterion_suite *__stop_cr_sts[] __attribute__((weak));

/* Suites know these two by Criterion's names, as constants. */
const struct criterion_test *this_test __asm__("criterion_current_test");
const struct criterion_suite *this_suite __asm__("criterion_current_suite");

/* ---- What Criterion's macros call ---- */

void criterion_internal_test_setup(void) {
}

void criterion_internal_test_teardown(void) {
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void criterion_internal_test_main(void (*body)(void)) {
    if (this_test->data->param_ == NULL) {
        body();
        return;
    }
    const struct criterion_test_params list = this_test->data->param_();
    for (size_t i = 0; i < list.length && !has_failed(); i++) {
        if (i > 0) {
            restart();
        }
        ((void (*)(void *))body)((char *)list.params + i * list.size);
    }
}

void cr_theory_main(struct criterion_datapoints *points G_GNUC_UNUSED, size_t count G_GNUC_UNUSED,
                    void (*body)(void) G_GNUC_UNUSED) {
    give_up("a Theory cannot be judged: write a Test with a loop");
}

void criterion_send_assert(struct criterion_assert_stats *assertion) {
    if (!assertion->passed) {
        record_failure(assertion->message != NULL ? assertion->message
                                                  : fixed_words(MSG_SOME_ASSERTION_FAILS));
    }
}

/* The new API's assertions are trees, with the values that were compared. */
static void describe_assertion(GString *text, const struct cri_assert_node *node) {
    const char *const lines[] = {node->message, node->repr};
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        if (lines[i] != NULL && *lines[i] != '\0') {
            g_string_append_printf(text, "\n%s", lines[i]);
        }
    }
    for (int i = 0; i < CRI_ASSERT_MAX_PARAMS && node->params[i].name != NULL; i++) {
        if (node->params[i].type == CRI_ASSERT_RT_STR && node->params[i].data != NULL) {
            g_string_append_printf(text, "\n  %s: %s", node->params[i].name,
                                   (const char *)node->params[i].data);
        }
    }
    for (size_t i = 0; i < node->nchild; i++) {
        describe_assertion(text, &node->children[i]);
    }
}

void cri_assert_node_send(const char *file G_GNUC_UNUSED, size_t line G_GNUC_UNUSED,
                          struct cri_assert_node *tree) {
    g_autoptr(GString) text = g_string_new(fixed_words(MSG_SOME_ASSERTION_FAILS));
    g_string_append_c(text, ':');
    describe_assertion(text, tree);
    record_failure(text->str);
}

void criterion_continue_test(void) {
    record_failure(fixed_words(MSG_SOME_ASSERTION_FAILS));
}

void criterion_abort_test(void) {
    end_step();
}

void criterion_test_die(const char *format, ...) {
    fail("%s", FORMATTED(format));
}

/* Nothing shows that the answer is right, nor that it is wrong. */
void criterion_skip_test(const char *format, ...) {
    record_review(MESSAGE(MSG_TEST_SKIPPED, this_test->category, this_test->name));
    fail("%s",
         *format != '\0' ? WORDS(MSG_SKIPPED_BECAUSE, FORMATTED(format)) : WORDS(MSG_SKIPPED));
}

void cr_log(enum criterion_severity severity G_GNUC_UNUSED, const char *format, ...) {
    fprintf(stderr, "%s\n", FORMATTED(format));
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* ---- One take of a test ---- */

static Outcome *blank_outcome(OutcomeStatus status) {
    Outcome *outcome = outcome_new();
    outcome->suite = g_strdup(this_test->category);
    outcome->name = g_strdup(rubric_name(this_test));
    outcome->title = g_strdup(this_test->data->description);
    outcome->status = status;
    return outcome;
}

static double time_limit(void) {
    return this_test->data->timeout > 0 ? this_test->data->timeout : this_suite->data->timeout;
}

static void check_options(void) {
    const TestOptions *const both[] = {this_test->data, this_suite->data};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        if (both[i]->disabled) {
            give_up(".disabled lets nobody pass: take it out, or remove the test from the exam");
        }
        if (both[i]->signal != 0 || both[i]->exit_code != 0) {
            give_up(".signal and .exit_code cannot be met: the student's code runs elsewhere");
        }
    }
}

/* This is the only place where a test can pass. */
static void go_through_test(Take *take) {
    verdict_open(take);
    void (*const steps[])(void) = {check_options, this_suite->data->init, this_test->data->init,
                                   this_test->test};
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !has_failed(); i++) {
        do_step(steps[i]);
    }
    do_step(this_test->data->fini);
    do_step(this_suite->data->fini);
    const bool is_shown = has_failed() || has_finding(FINDING_MEMORY) || take->suite->own != NULL;
    if (is_shown && *screen_dialogue() != '\0') {
        take->outcome->dialogue = shorten(screen_dialogue(), MAX_DIALOGUE);
    }
    do_step(restart);
    take->outcome->trace_log = recorded_trace();
    take->outcome->status = has_failed() ? OUTCOME_FAILED : OUTCOME_PASSED;
}

static G_GNUC_NORETURN void be_the_test(Take *take, int answer) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    go_through_test(take);
    take->outcome->called = names_joined(names_called(), " ");
    fflush(NULL);
    dprintf(answer, "%s\n", outcome_to_json(take->outcome));
    _exit(0);
}

/* Returns once the fork has its answer, or else has been ended at the test's .timeout. */
static pid_t run_in_fork(Take *take, const int ends[2]) {
    const bool is_timed = take->watch == WATCH_NOTHING && time_limit() > 0;
    Stopwatch watch = is_timed ? stopwatch_of_test(NATIVE_SOCKET, time_limit()) : (Stopwatch){0};
    const pid_t pid = fork();
    if (pid < 0) {
        g_error("cannot start a test: %s", g_strerror(errno));
    }
    if (pid == 0) {
        be_the_test(take, ends[1]);
    }
    close(ends[1]);
    if (is_timed && !stopwatch_await(&watch, (struct pollfd){.fd = ends[0], .events = POLLIN})) {
        kill(pid, SIGALRM);
    }
    return pid;
}

/* The student's code is in another process, so only the suite can have ended this one. */
static void explain_silence(Outcome *outcome, int status) {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM && time_limit() > 0) {
        outcome->message = MESSAGE(MSG_TEST_TOO_LONG, format_points(time_limit()).text);
    } else {
        outcome->fault =
            g_strdup(WIFSIGNALED(status) ? "the test itself crashed" : "the test itself exited");
    }
}

/* The judge is short-lived, and leaves its outcomes allocated. */
static Take make_take(const struct criterion_test *test, Take wanted) {
    this_test = test;
    Take *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    int ends[2];
    if (shared == MAP_FAILED || pipe(ends) != 0) {
        g_error("cannot start a test: %s", g_strerror(errno));
    }
    *shared = wanted;
    shared->outcome = blank_outcome(OUTCOME_FAILED);
    const pid_t pid = run_in_fork(shared, ends);
    FILE *answer = fdopen(ends[0], "r");
    g_autofree char *line = NULL;
    Outcome *outcome = getline(&line, &(size_t){0}, answer) > 0 ? outcome_from_json(line) : NULL;
    int status = 0;
    waitpid(pid, &status, 0);
    fclose(answer);
    Take take = *shared;
    munmap(shared, sizeof *shared);
    if (outcome != NULL) {
        take.outcome = outcome;
    } else {
        explain_silence(take.outcome, status);
    }
    return take;
}

static Take take_test(const Plan *plan, const SuitePlan *suite, MemoryWatch watch) {
    return make_take(this_test, (Take){plan, suite, .watch = watch});
}

/* ---- Takes without Valgrind, which must never cost a right answer its marks ---- */

/* Valgrind does not compute quite as the processor does: it rounds a long double to a double, for
 * one. So a failure that is not about memory must happen without it too. If it does not, a third
 * take looks at memory alone, as far as the test lets it. */
static Take take_second_opinion(Take watched) {
    Take native = take_test(watched.plan, watched.suite, WATCH_NOTHING);
    if (native.outcome->status != OUTCOME_PASSED) {
        if (watched.outcome->review == NULL) { /* Valgrind keeps some calls from the sandbox. */
            watched.outcome->review = native.outcome->review;
        }
        return watched;
    }
    const Take memory = take_test(watched.plan, watched.suite, WATCH_MEMORY_ONLY);
    if (memory.is_at_fault || memory.outcome->fault != NULL) {
        return memory;
    }
    FOR_EACH (const Finding, finding, memory.outcome->findings) {
        if (finding->kind == FINDING_LEAK) {
            g_ptr_array_add(native.outcome->findings, finding_ref(finding));
        }
    }
    if (memory.turns < native.turns && native.outcome->review == NULL) {
        native.outcome->review = MESSAGE(MSG_ONLY_WITHOUT_VALGRIND, watched.suite->name);
    }
    return native;
}

/* A function may keep a block in a static variable from one call to the next, as a line reader
 * does, and nothing tells whether the test stopped half-way. So a leak that is gone once such
 * blocks are freed asks for a review. Meanwhile it costs only if another function could have freed
 * them. */
static Take weigh_what_is_kept(Take leaky) {
    if (leaky.surely_leaks || !outcome_has(leaky.outcome, FINDING_LEAK) ||
        leaky.outcome->fault != NULL) {
        return leaky;
    }
    const Take freed =
        make_take(this_test, (Take){leaky.plan, leaky.suite, WATCH_ALL, .frees_kept = true});
    if (outcome_has(freed.outcome, FINDING_LEAK) || freed.outcome->fault != NULL ||
        freed.outcome->status != leaky.outcome->status || freed.timed_out) {
        return leaky;
    }
    const Take counted = leaky.calls_several ? leaky : freed;
    if (counted.outcome->review == NULL) {
        counted.outcome->review = MESSAGE(
            leaky.calls_several ? MSG_KEPT_AND_CHARGED : MSG_KEPT_FOR_FREE, leaky.suite->name);
    }
    return counted;
}

static bool is_slow(Take take) {
    return take.outcome->slow && take.outcome->fault == NULL;
}

/* Valgrind slows code down many times over. So a test's own .timeout is tried without it, and so is
 * a test that runs out of time under it. An endless loop would use up its time twice, so Valgrind
 * is first hurried, and is given its full time only once the code has been seen to end. */
static Take judge_test(const struct criterion_test *test, Take wanted) {
    const Plan *plan = wanted.plan;
    const SuitePlan *suite = wanted.suite;
    this_test = test;
    if (wanted.watch == WATCH_NOTHING || suite->traced_events > 0) {
        return take_test(plan, suite, time_limit() > 0 ? WATCH_NOTHING : wanted.watch);
    }
    if (time_limit() > 0) {
        const Take timed = take_test(plan, suite, WATCH_NOTHING);
        if (timed.outcome->message != NULL && timed.outcome->message->id == MSG_TEST_TOO_LONG) {
            return timed;
        }
    }
    Take watched = make_take(this_test, (Take){plan, suite, WATCH_ALL, .is_hurried = true});
    if (is_slow(watched)) {
        const Take native = take_test(plan, suite, WATCH_NOTHING);
        watched = native.timed_out ? watched : take_test(plan, suite, WATCH_ALL);
        if (is_slow(watched)) {
            findings_extend(native.outcome->findings, watched.outcome->findings);
            native.outcome->slow = true;
            return native;
        }
    }
    const bool is_doubtful = watched.outcome->status == OUTCOME_FAILED && watched.was_watched &&
                             !watched.is_at_fault && !watched.timed_out &&
                             watched.outcome->fault == NULL;
    return is_doubtful ? take_second_opinion(watched) : weigh_what_is_kept(watched);
}

/* ---- The suites ---- */

static const struct criterion_suite *suite_named(const char *name) {
    static TestOptions no_options;
    static struct criterion_suite plain = {.data = &no_options};
    for (const struct criterion_suite **suite = __start_cr_sts; suite < __stop_cr_sts; suite++) {
        if (*suite != NULL && g_str_equal((*suite)->name, name)) {
            return *suite;
        }
    }
    plain.name = name;
    return &plain;
}

static Take leave_out(const SuitePlan *suite) {
    Outcome *outcome = blank_outcome(OUTCOME_SKIPPED);
    outcome->review = MESSAGE(MSG_TESTS_LEFT_OUT, suite->name);
    return (Take){.suite = suite, .outcome = outcome};
}

/* A loop that is endless on some inputs costs those tests alone, in whatever order they come. But
 * it is waited for only twice: after that, a test must first be seen to end at once. */
static Take judge_in_time(const struct criterion_test *test, Take wanted, int *timeouts) {
    enum { FULL_TIMEOUTS = 2 };
    if (*timeouts >= MOST_TIMEOUTS) {
        return leave_out(wanted.suite);
    }
    if (*timeouts >= FULL_TIMEOUTS) {
        const Take glance =
            make_take(test, (Take){wanted.plan, wanted.suite, WATCH_NOTHING, .is_hurried = true});
        if (glance.timed_out) {
            *timeouts += glance.has_waited ? MOST_TIMEOUTS : 1;
            return leave_out(wanted.suite);
        }
    }
    const Take take = judge_test(test, wanted);
    if (take.timed_out) { /* A further input gives no points, and so is not worth more time. */
        *timeouts += take.has_waited || is_further(take.outcome) ? MOST_TIMEOUTS : 1;
    }
    return take;
}

/* To save time, the tests after a slow one do without Valgrind. The reference is held to a count of
 * steps instead of a time, and gets to try every input. */
static void judge_suite(Take wanted, const GPtrArray *tests, GString *lines) {
    enum { MOST_STEPS_OF_REFERENCE = 200000 };
    const bool is_screening = wanted.suite->further_use == FURTHER_SCREENED;
    g_autoptr(GPtrArray) takes = LIST_OF(g_free);
    bool was_slow = false;
    int timeouts = 0;
    wanted.most_steps = is_screening ? MOST_STEPS_OF_REFERENCE : 0;
    FOR_EACH (const struct criterion_test, test, tests) {
        this_test = test;
        wanted.watch = was_slow ? WATCH_NOTHING : wanted.watch;
        const Take take =
            is_screening ? make_take(test, wanted) : judge_in_time(test, wanted, &timeouts);
        was_slow |= take.outcome->slow && !take.timed_out;
        take.outcome->slow |= was_slow;
        g_ptr_array_add(takes, g_memdup2(&take, sizeof take));
    }
    pass_misworded(takes);
    FOR_EACH (const Take, take, takes) {
        take->outcome->printed =
            is_further(take->outcome) ? without_reads(take->outcome->printed) : NULL;
        g_string_append_printf(lines, "%s\n", outcome_to_json(take->outcome));
    }
}

static bool is_practice(const struct criterion_test *test) {
    return g_str_equal(rubric_name(test), PRACTICE_TEST);
}

static void run_suite(const Plan *plan, const SuitePlan *suite, const GPtrArray *all,
                      GString *lines) {
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    FOR_EACH (struct criterion_test, test, all) {
        if (g_str_equal(test->category, suite->name) &&
            (suite->only->len == 0 ? !is_practice(test)
                                   : names_have(suite->only, rubric_name(test)))) {
            g_ptr_array_add(tests, test);
        }
    }
    add_further_tests(tests, suite);
    add_own_test(tests, suite);
    this_suite = suite_named(suite->name);
    const Take wanted = {plan, suite, .watch = plan->check_memory ? WATCH_ALL : WATCH_NOTHING};
    if (plan->filter != NULL) {
        add_plain_tests(tests, suite);
        sift_variants(plan, tests, make_take);
        g_string_append(lines, variant_filter_to_json(plan->filter));
        return;
    }
    if (!plan->takes_baselines) {
        judge_suite(wanted, tests, lines);
    }
    judge_plain_suite(wanted, make_take, judge_test, lines);
}

static int compare_places(const void *a, const void *b) {
    const TestOptions *first = (*(const struct criterion_test *const *)a)->data;
    const TestOptions *second = (*(const struct criterion_test *const *)b)->data;
    const int by_file = strcmp(first->file_, second->file_);
    const int by_line = (int)first->line_ - (int)second->line_;
    return by_file != 0   ? by_file
           : by_line != 0 ? by_line
                          : strcmp(first->identifier_, second->identifier_);
}

/* As they are written, which is simplest first. */
static GPtrArray *all_tests(void) {
    GPtrArray *tests = g_ptr_array_new();
    for (const struct criterion_test **test = __start_cr_tst; test < __stop_cr_tst; test++) {
        if (*test != NULL) {
            g_ptr_array_add(tests, (void *)*test);
        }
    }
    g_ptr_array_sort(tests, compare_places);
    return tests;
}

int main(int argc, char **argv) {
    g_autoptr(GPtrArray) tests = all_tests();
    if (argc > 1 && g_str_equal(argv[1], "--list")) {
        FOR_EACH (const struct criterion_test, test, tests) {
            printf("%s\t%s\t%s:%u\n", test->category, rubric_name(test), test->data->file_,
                   test->data->line_);
        }
        return 0;
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) lines = g_string_new(NULL);
    g_autoptr(Plan) plan = plan_read(PLAN_FILE, &error);
    for (guint i = 0; plan != NULL && i < plan->suites->len; i++) {
        run_suite(plan, plan->suites->pdata[i], tests, lines);
    }
    if (plan == NULL || !write_file(OUTCOMES_FILE, lines->str, lines->len, &error)) {
        fprintf(stderr, "%s\n", error->message);
        return 1;
    }
    return 0;
}
