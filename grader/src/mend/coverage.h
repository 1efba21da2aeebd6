/* A build of the reference that tells which ways it goes. */
#pragma once

#include "mend/rebuild.h"

/* Links it as <stem>.so, and returns whether it could. The host counts each condition as a step.
 * The first time that one is true, or false, or that a comparison meets a tie, it tells the judge a
 * number for that. The numbers come from the text, so they are the same with any compiler. A signed
 * number that overflows stops the run, since the answer is then worth nothing. */
bool rebuild_covered(const TestContext *context, const QuestionRecord *built, const char *stem,
                     GError **error);
