/* Plain suites run in the sandbox, so the judge has only a PlainTest for each test. Here those are
 * made to look like its own tests, and so get the same takes, and the same variant filter. */
#pragma once

#include "judge/variant_filter.h"

/* A criterion_test for each of the suite's plain tests that is wanted. */
void add_plain_tests(GPtrArray *tests, const SuitePlan *suite);

/* Appends a line for each outcome, or else the survey. `once` makes a single take; `fully` makes as
 * many as the verdict needs. */
void judge_plain_suite(Take wanted, Taker *once, Taker *fully, GString *lines);
