/* The judge: an exam's suites, run by Criterion. With --list it names its tests and their places;
 * otherwise it runs those that the plan in its working folder asks for. */
#include "judge/plan.h"
#include "judge/verdict.h"

#include <criterion/hooks.h>
#include <criterion/options.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

static char socket_path[64];

ReportHook(POST_TEST)(struct criterion_test_stats *stats) {
    for (const struct criterion_assert_stats *check = stats->asserts; check != NULL;
         check = check->next) {
        if (!check->passed) {
            json_auto_t *line = json_pack("{ss ss}", "suite", stats->test->category, "name",
                                          rubric_name(stats->test));
            set_text(line, "criterion", check->message != NULL ? check->message : "a check failed");
            write_outcome(line);
        }
    }
}

ReportHook(TEST_CRASH)(struct criterion_test_stats *stats) {
    json_auto_t *line = json_pack("{ss ss ss}", "suite", stats->test->category, "name",
                                  rubric_name(stats->test), "fault", "the test itself crashed");
    write_outcome(line);
}

/* Criterion's socket has a fixed place, where a judge that is merely killed would leave it. */
static void leave_nothing(int number) {
    unlink(socket_path);
    _exit(128 + number);
}

static void follow_the_grader(void) {
    snprintf(socket_path, sizeof socket_path, "/tmp/criterion_%d.sock", getpid());
    unlink(socket_path);
    signal(SIGHUP, leave_nothing);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
}

static int compare_places(void *a, void *b) {
    const struct criterion_test_extra_data *first = ((const struct criterion_test *)a)->data;
    const struct criterion_test_extra_data *second = ((const struct criterion_test *)b)->data;
    const int by_file = strcmp(first->file_, second->file_);
    const int by_line = (int)first->line_ - (int)second->line_;
    return by_file != 0   ? by_file
           : by_line != 0 ? by_line
                          : strcmp(first->identifier_, second->identifier_);
}

/* Tests run as they are written, simplest first, rather than in Criterion's alphabetical order. */
static void arrange(struct criterion_suite_set *suite, bool is_planned) {
    struct criterion_ordered_set *tests = new_ordered_set(compare_places, NULL);
    FOREACH_SET (struct criterion_test *test, suite->tests) {
        if (is_planned) {
            insert_ordered_set(tests, test, sizeof *test);
        }
    }
    suite->tests = tests;
}

static void list(const struct criterion_suite_set *suite) {
    FOREACH_SET (const struct criterion_test *test, suite->tests) {
        printf("%s\t%s\t%s:%u\n", test->category, rubric_name(test), test->data->file_,
               test->data->line_);
    }
}

int main(int argc, char **argv) {
    struct criterion_test_set *tests = criterion_initialize();
    const bool only_list = argc > 1 && g_str_equal(argv[1], "--list");
    json_auto_t *planned = json_load_file(PLAN_FILE, 0, NULL);
    FOREACH_SET (struct criterion_suite_set *suite, tests->suites) {
        if (suite->tests != NULL && only_list) {
            list(suite);
        } else if (suite->tests != NULL) {
            arrange(suite,
                    json_object_get(json_object_get(planned, "suites"), suite->suite.name) != NULL);
        }
    }
    if (!only_list) {
        follow_the_grader();
        criterion_options.jobs = 1;
        criterion_options.logging_threshold = CRITERION_LOG_LEVEL_QUIET;
        criterion_run_all_tests(tests);
    }
    return 0;
}
