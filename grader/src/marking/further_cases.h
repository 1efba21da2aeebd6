/* The reference can answer any input, so a program's few cases are made into many. Those that it
 * runs cleanly are kept with the compiled exam. They give no points, since nothing says that they
 * lie within the statement: they are evidence for a mend, and the source of proposals.h.
 *
 * False and NULL mean the grader's own fault. */
#pragma once

#include "mend/rebuild.h"

/* For the reference, once its tests have run. */
bool make_further_cases(const TestContext *context, const Record *record, GError **error);

/* Gives the best run of each program its `differences`, if it passes half of its cases or more. One
 * that misuses memory might do anything, and is not tried. */
bool try_further_cases(const TestContext *context, const Record *record, GError **error);
