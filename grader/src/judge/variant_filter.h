/* Tries many variants of an answer against one suite, as cheaply as it can: see VariantFilter in
 * plan.h. */
#pragma once

#include "judge/verdict.h"

/* Makes one take of a test, as `wanted` describes it. */
typedef Take Taker(const struct criterion_test *test, Take wanted);

/* `tests` are those of the plan's only suite. The findings go into the plan's VariantFilter. */
void sift_variants(const Plan *plan, const GPtrArray *tests, Taker *take);
