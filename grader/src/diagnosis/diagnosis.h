/* Finds out why questions fail, with diagnosis/. See docs/feedback.md. */
#pragma once

#include "mend/rebuild.h"

/* Adds likely causes to the questions that fall short, and names to the faults that their tests
 * met. No mark changes. */
void diagnose_questions(const TestContext *context, Record *record);
