/* What concerns a program's cases together: the further ones, and their wording. */
#pragma once

#include "judge/verdict.h"

/* Adds a test for each further case. The reference has no other. */
void add_further_tests(GPtrArray *tests, const SuitePlan *suite);

bool is_further(const Outcome *outcome);

/* What an outcome has as `printed`, as it is shown. NULL gives NULL. */
char *without_reads(const char *printed);

/* Passes the outcomes, of a list of Takes of one suite, that fail only by their wording. Further
 * cases come last. It may be called again with more, and then takes back what no longer holds. */
void pass_misworded(const GPtrArray *takes);
