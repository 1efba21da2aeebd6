/* A rule that asks for a call is not met by one that never runs. So the tests run once more, on a
 * copy of the answer that stops when it gets there. */
#pragma once

#include "mend/rebuild.h"

/* Adds a violation, and a review, for each of the RequiredCalls that no test reaches, unless none
 * does in the reference either. False means the grader's own fault. */
bool check_required_calls(const TestContext *context, const GPtrArray *calls, Record *record,
                          GError **error);
