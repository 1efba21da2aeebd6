/* Runs a whole program on one of its cases, and checks all that the case expects. The test itself
 * is expect_recorded_output, in judge.h. */
#pragma once

#include "judge/difference.h"
#include "model/cases.h"
#include "model/plan.h"

/* The case that a test has the name of: one of the teacher's, or a further one. */
Case *planned_case(const SuitePlan *suite, const char *name, GError **error);

/* The words that a case expects, on either stream. The caller frees them. */
char *expected_text(const Case *run, Comparison comparison);

/* Its setting, with what its cases show of white space. */
Standard standard_of(const SuitePlan *suite);
