#include "judge/plain.h"

#include "base/list.h"

typedef struct {
    struct criterion_test test;
    struct criterion_test_extra_data options;
    PlainTest *plain;
} Proxy;

static PlainTest *plain_of(const struct criterion_test *test) {
    return ((const Proxy *)test)->plain;
}

static void decide(void) {
    const PlainTest *test = plain_of(criterion_current_test);
    if (current_take()->fails_mallocs) {
        decide_failing_malloc(test);
    } else {
        decide_plain_test(test);
    }
}

void add_plain_tests(GPtrArray *tests, const SuitePlan *suite) {
    FOR_EACH (PlainTest, plain, suite->plain_tests) {
        if (suite->only->len == 0 || names_have(suite->only, plain->label)) {
            Proxy *proxy =
                LIST_ADD(tests, Proxy, .options.description = plain->title, .plain = plain);
            proxy->test =
                (struct criterion_test){plain->label, suite->name, decide, &proxy->options};
        }
    }
}

/* A fault that shows with no allocation failing has cost its own test already. */
static bool is_worth_refusing(const PlainTest *test, Take take) {
    return take.plan->check_memory && take.suite->fails_mallocs && !falls_short(take.outcome) &&
           !take.outcome->slow && test->signal == 0 && !test->baseline.is_heavy &&
           !test->baseline.has_errors && test->baseline.sturdiness != BREAKS_AT_ONCE;
}

static Take refuse_in_turn(const struct criterion_test *test, Take passed, Taker *once) {
    return once(test, (Take){passed.plan, passed.suite, WATCH_ALL, .frees_kept = passed.frees_kept,
                             .fails_mallocs = true,
                             .has_leaked = outcome_has(passed.outcome, FINDING_LEAK)});
}

/* A failed allocation may stop the work half-way, with a block still in a static variable. */
static Outcome *judge_refusals(const struct criterion_test *test, Take passed, Taker *once) {
    Outcome *outcome = refuse_in_turn(test, passed, once).outcome;
    if (outcome->status == OUTCOME_FAILED && outcome->findings->len == 0 && !passed.frees_kept) {
        passed.frees_kept = true;
        if (refuse_in_turn(test, passed, once).outcome->status == OUTCOME_PASSED) {
            outcome->review = MESSAGE(MSG_KEPT_AND_CHARGED, passed.suite->name);
        }
    }
    return outcome;
}

/* The reference's own doings become the baseline. Another question may have had the test before. */
static void take_baseline(const struct criterion_test *test, Take take, Taker *once) {
    PlainTest *plain = plain_of(test);
    Baseline seen = take.seen;
    seen.has_errors = outcome_has(take.outcome, FINDING_MEMORY);
    seen.is_heavy = take.outcome->slow && take.outcome->status == OUTCOME_PASSED;
    seen.is_measured &= take.outcome->status == OUTCOME_PASSED;
    const Take failing = is_worth_refusing(plain, take) ? refuse_in_turn(test, take, once) : take;
    seen.left_failing =
        failing.fails_mallocs ? failing.seen.left_failing : plain->baseline.left_failing;
    seen.sturdiness = MAX(failing.seen.sturdiness, plain->baseline.sturdiness);
    plain->baseline = seen;
    if (failing.outcome->fault != NULL) {
        g_printerr("%s\n", failing.outcome->fault);
        exit(1);
    }
}

static void take_suite_baselines(Take wanted, const GPtrArray *tests, Taker *once, Taker *fully,
                                 GString *lines) {
    FOR_EACH (const struct criterion_test, test, tests) {
        plain_of(test)->baseline.has_errors = false;
        plain_of(test)->baseline.is_measured = false;
        plain_of(test)->baseline.is_heavy = false;
        take_baseline(test, fully(test, wanted), once);
    }
    g_string_append(lines, plain_tests_to_json(wanted.suite->plain_tests));
}

static Outcome *outcome_named(const SuitePlan *suite, const char *name, const char *title,
                              OutcomeStatus status) {
    Outcome *outcome = outcome_new();
    outcome->suite = g_strdup(suite->name);
    outcome->name = g_strdup(name);
    outcome->title = g_strdup(title);
    outcome->status = status;
    return outcome;
}

/* One more outcome, which has the first complaint of any test. */
static Outcome *judge_failing_malloc(const SuitePlan *suite, const GPtrArray *tests,
                                     const Take *takes, Taker *once) {
    Outcome *outcome =
        outcome_named(suite, FAILING_MALLOC, MESSAGE(MSG_MALLOC_TITLE)->text, OUTCOME_FAILED);
    outcome->message = MESSAGE(MSG_NOTHING_TO_REFUSE);
    bool is_tried = false;
    FOR_EACH (const struct criterion_test, test, tests) {
        const Take take = takes[test_index];
        if (take.outcome->status == OUTCOME_PASSED) {
            outcome->status = OUTCOME_PASSED;
            outcome->message = NULL;
        }
        Outcome *failing = take.plan != NULL && is_worth_refusing(plain_of(test), take)
                               ? judge_refusals(test, take, once)
                               : NULL;
        if (failing != NULL && (failing->status != OUTCOME_PASSED || failing->fault != NULL)) {
            failing->name = outcome->name;
            failing->title = outcome->title;
            failing->slow = false;
            return failing;
        }
        is_tried |= failing != NULL;
    }
    if (outcome->status == OUTCOME_PASSED && !is_tried) {
        outcome->review = MESSAGE(MSG_NO_ALLOCATION_FAILED, suite->name);
    }
    return outcome;
}

void judge_plain_suite(Take wanted, Taker *once, Taker *fully, GString *lines) {
    g_autoptr(GPtrArray) tests = LIST_OF(g_free);
    add_plain_tests(tests, wanted.suite);
    if (wanted.plan->takes_baselines) {
        take_suite_baselines(wanted, tests, once, fully, lines);
        return;
    }
    g_autofree Take *takes = g_new0(Take, tests->len);
    int timeouts = 0;
    FOR_EACH (const struct criterion_test, test, tests) {
        Take *take = &takes[test_index];
        if (timeouts < MOST_TIMEOUTS) {
            *take = fully(test, wanted);
        } else {
            take->outcome =
                outcome_named(wanted.suite, test->name, test->data->description, OUTCOME_SKIPPED);
            take->outcome->review = MESSAGE(MSG_TESTS_LEFT_OUT, wanted.suite->name);
        }
        timeouts += take->timed_out;
        g_string_append_printf(lines, "%s\n", outcome_to_json(take->outcome));
    }
    if (wanted.suite->fails_mallocs && wanted.suite->only->len == 0) {
        g_string_append_printf(
            lines, "%s\n", outcome_to_json(judge_failing_malloc(wanted.suite, tests, takes, once)));
    }
}
