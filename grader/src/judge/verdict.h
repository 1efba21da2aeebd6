/* The record of the running test. Criterion gives each test a process, so there is only one. */
#pragma once

#include "base/json.h"
#include "judge/judge.h"

/* The whole plan, and the part for this test's suite. */
const json_t *plan(void);
const json_t *suite_plan(void);

/* Keeps a finding, unless there is one like it or enough already.  */
void record_finding(json_t *finding);
bool has_finding(const char *kind);

/* The judge's own advice on the next failure. It replaces the suite's hint, which is about the
 * exercise's logic and is also left out once memory has been misused. */
void diagnose(const char *advice);

/* The next failure is a timeout, after which the question's other tests are skipped. */
void record_timeout(bool under_valgrind);

/* Ends the test with no verdict, because the grader itself failed. */
G_GNUC_NORETURN void give_up(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The name that the rubric knows a test by. */
const char *rubric_name(const struct criterion_test *named);

/* Appends a line to the outcomes. */
void write_outcome(const json_t *outcome);
