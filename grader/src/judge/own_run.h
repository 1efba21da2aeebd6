/* A run that a student asks for, of which nothing is expected: see OwnRun in model/plan.h. */
#pragma once

#include "model/plan.h"

/* Adds a criterion_test for it, if the suite has one that calls a function. */
void add_own_test(GPtrArray *tests, const SuitePlan *suite);
