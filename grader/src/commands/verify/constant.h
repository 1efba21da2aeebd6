/* Answers that compute nothing. */
#pragma once

#include "model/submission.h"

/* In C, 0 is also false and NULL, and 1 is true. */
#define CONSTANT_BODIES ((const char *const[]){"{}", "{ return 0; }", "{ return 1; }", NULL})

/* Gives one of CONSTANT_BODIES to each function that answers the question; one that cannot return
 * that value is emptied. Returns false if none can, since that repeats the empty answer. */
bool make_constant(Submission *submission, const Question *question, const char *body);
