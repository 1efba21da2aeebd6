/* The search for slips of logic, which docs/slips.md describes. It joins three stages: mend/
 * proposes edits, compile/ builds them, and run/ says which of them pass the tests. */
#pragma once

#include "mend/rebuild.h"

/* For each question that falls short and has a price for slips, looks for one edit or two after
 * which all its tests pass, and adds the run that shows it. False means the grader's own
 * fault. */
bool search_for_slips(const TestContext *context, Record *record, GError **error);

/* Whether search_for_slips has anything to do. */
bool may_have_slips(const Exam *exam, const Record *record);
