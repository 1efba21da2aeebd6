/* Makes an input on which a program differs from the reference as small as it can be. */
#pragma once

#include "marking/oracle.h"

/* Each step keeps to inputs that make sense to the oracle. `program` is the question as `context`
 * has built it. Returns a whole case, for the caller to free; NULL means the grader's own fault. */
Case *shrink_case(const Oracle *oracle, const TestContext *context, const QuestionRecord *program,
                  bool with_stand_ins, const Case *start, GError **error);
