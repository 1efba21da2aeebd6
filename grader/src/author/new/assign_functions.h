/* Finds an exercise's suites, and guesses which of them is there to mark which function. Most tests
 * call several, and a fault in one is to cost once. */
#pragma once

#include "author/new/parts.h"

/* Fills in `suites`. Fails unless one of them calls a function of the solution. */
bool assign_functions(Exercise *exercise, GError **error);

/* The first Suite that marks a function, or NULL. */
const Suite *suite_marking(const Exercise *exercise, const char *function);
