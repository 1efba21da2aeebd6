#include <criterion/criterion.h>
#include <criterion/parameterized.h>
#include <criterion/redirect.h>
#include <criterion/theories.h>
#include <signal.h>
#include <unistd.h>

/* This file includes no header of the student's. */
long twice(long number);
void greet(FILE *file, const char *name);
int add_typed(void);
int first_of(const int *cells);
void quit(int status);

static char order[8];

static void suite_setup(void) {
    strcat(order, "a");
}

static void test_setup(void) {
    strcat(order, "b");
}

static void check_order(void) {
    if (strcmp(order, "abc") != 0) {
        abort();
    }
}

static void crash(void) {
    first_of(NULL);
}

TestSuite(stages, .init = suite_setup);

Test(stages, in_order, .init = test_setup, .fini = check_order) {
    cr_assert_str_eq(order, "ab");
    strcat(order, "c");
}

Test(stages, fresh) {
    cr_assert_str_eq(order, "a");
}

Test(stages, disabled, .disabled = true) {
    cr_assert_fail();
}

Test(stages, skipped) {
    cr_skip_test("not today");
}

TestSuite(off, .disabled = true);

Test(off, whole_suite) {
    cr_assert_fail();
}

/* A suite may be spread over several files. */
Test(old, elsewhere) {
    cr_assert(twice(1));
}

Test(endings, signal, .signal = SIGSEGV) {
    crash();
}

Test(endings, raised, .signal = SIGUSR1) {
    raise(SIGUSR1);
}

Test(endings, other_signal, .signal = SIGABRT) {
    crash();
}

Test(endings, no_signal, .signal = SIGSEGV) {
}

Test(endings, crash) {
    crash();
}

Test(endings, status, .exit_code = 84) {
    quit(84);
}

Test(endings, status_zero, .exit_code = 0) {
    quit(0);
}

Test(endings, other_status, .exit_code = 84) {
    quit(1);
}

Test(endings, no_exit, .exit_code = 84) {
}

Test(endings, early_exit) {
    quit(3);
}

Test(endings, failure_then_signal, .signal = SIGSEGV) {
    cr_expect_eq(twice(1), 3);
    crash();
}

TestSuite(slow, .timeout = 0.2);

Test(slow, loops) {
    while (twice(1) != 0) {
    }
}

Test(slow, sleeps) {
    sleep(1);
}

Test(slow, in_time, .timeout = 20) {
    usleep(300000);
}

struct pair {
    char *name;
    long number, doubled;
};

static void free_pairs(struct criterion_test_params *list) {
    cr_free(((struct pair *)list->params)->name);
    cr_free(list->params);
}

ParameterizedTestParameters(many, allocated) {
    struct pair *pairs = cr_calloc(2, sizeof *pairs);
    char *name = strcpy(cr_malloc(2), "x");
    pairs[0] = (struct pair){name, 1, 2};
    pairs[1] = (struct pair){name, 2, 4};
    return cr_make_param_array(struct pair, pairs, 2, free_pairs);
}

ParameterizedTest(struct pair *pair, many, allocated, .init = test_setup) {
    cr_assert_str_eq(order, "b");
    cr_assert_eq(twice(pair->number), pair->doubled, "%s", pair->name);
}

ParameterizedTestParameters(many, one_wrong) {
    static int numbers[] = {0, 5, 0};
    return cr_make_param_array(int, numbers, 3);
}

ParameterizedTest(int *number, many, one_wrong) {
    cr_assert_eq(twice(*number), *number);
}

TheoryDataPoints(many, theory) = {DataPoints(int, -1, 0, 3), DataPoints(double, 0.5, 2.0),
                                  DataPoints(const char *, "a", "bc"), DataPoints(char, 'x')};

Theory((int number, double factor, const char *text, char letter), many, theory) {
    cr_assume_gt(number, 0);
    cr_assert(twice(number) * factor > strlen(text) && letter == 'x');
}

TheoryDataPoints(many, false_theory) = {DataPoints(long, 0, 7), DataPoints(float, 1.5f)};

Theory((long number, float limit), many, false_theory) {
    cr_assert_lt(twice(number), limit);
}

static void redirect_all(void) {
    cr_redirect_stdin();
    cr_redirect_stdout();
    cr_redirect_stderr();
}

TestSuite(streams, .init = redirect_all);

Test(streams, both_outputs) {
    greet(stdout, "out");
    write(STDERR_FILENO, "err", 3);
    cr_assert_stdout_eq_str("Hello, out\n");
    cr_assert_stderr_neq_str("out");
}

Test(streams, read_back) {
    char line[32];
    greet(stdout, "you");
    cr_assert_str_eq(fgets(line, sizeof line, cr_get_redirected_stdout()), "Hello, you\n");
}

Test(streams, typed) {
    FILE *keyboard = cr_get_redirected_stdin();
    fputs("20 22\n", keyboard);
    fclose(keyboard);
    cr_assert_eq(add_typed(), 42);
}

Test(streams, files) {
    FILE *mock = cr_mock_file_size(64), *model = tmpfile();
    greet(mock, "file");
    greet(model, "file");
    rewind(mock);
    cr_assert_file_contents_eq(mock, model);
    fclose(mock);
}

Test(streams, other_words) {
    greet(stdout, "me");
    cr_assert_stdout_eq_str("Hello, me\nBye\n");
}

/* Criterion passes these two. */
Test(unfair, exits) {
    quit(0);
    cr_assert_fail();
}

Test(unfair, crashes_in_teardown, .fini = crash) {
}
