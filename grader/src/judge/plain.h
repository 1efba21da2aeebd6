/* The judge's side of plain Criterion suites. */
#pragma once

#include "host/criterion/order.h"
#include "judge/memcheck.h"
#include "judge/variant_filter.h"
#include "judge/verdict.h"
#include "model/plain_test.h"

/* ---- One run ----
 *
 * Runs one test of a plain suite in one process of the host, and gathers what happened. */

typedef enum { PHASE_SETUP, PHASE_BODY, PHASE_TEARDOWN } TestPhase;

#define THE_TEST the_test()
const char *the_test(void);

/* A test is a short-lived process, so nothing in here needs to be freed. */
typedef struct {
    TestPhase phase;     /* The last that it began. */
    unsigned parameters; /* How many the test has. */
    bool was_refused;    /* The doomed allocation came. */
    News last;           /* Its kind is below NEWS_END if the process ended without a word. */
    const char *text;    /* Of that news. */
    const char *stopped; /* Why, if it had to be stopped. */
    bool timed_out;
    int status; /* As wait() gives it. */
    bool was_watched;
    GPtrArray *reports; /* MemcheckReport */
    GPtrArray *bounds;  /* Finding: indexes that left their array. */
} PlainRun;

/* Works for the current take, and brings its counts up to date. */
PlainRun run_plain_process(const PlainTest *test, Order order);

/* ---- One verdict ----
 *
 * Decides a test of a plain suite, from what its processes did and what the reference does. */

/* Both are the whole of the current take. The first runs the test as it is written, once for each
 * parameter. The second runs it with each allocation failing in turn. */
void decide_plain_test(const PlainTest *test);
void decide_failing_malloc(const PlainTest *test);

/* ---- A suite ----
 *
 * Plain suites run in the sandbox, so the judge has only a PlainTest for each test. Here those are
 * made to look like its own tests, and so get the same takes, and the same variant filter. */

/* A criterion_test for each of the suite's plain tests that is wanted. */
void add_plain_tests(GPtrArray *tests, const SuitePlan *suite);

/* Appends a line for each outcome, or else the baselines. `once` makes a single take; `fully` makes
 * as many as the verdict needs. */
void judge_plain_suite(Take wanted, Taker *once, Taker *fully, GString *lines);
