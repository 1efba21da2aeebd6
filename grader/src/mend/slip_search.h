/* The search for slips of logic.
 *
 * slips.h proposes changes. Many are written into one file as variants, so that GCC takes about
 * half a millisecond for each. The judge filters them, starting with the test that the answer
 * fails, and uses Valgrind only on one that has passed. The first that is left is compiled on its
 * own and judged like any answer: only that run gives points. If none is left, a change that was
 * suspect or got further is kept, and a second is tried.
 *
 * Passing a few tests shows little. So a program's mend must also agree with the reference on its
 * further cases, and any other must be a likely one, or pass tests that check many answers. A mend
 * without that evidence is only offered to the teacher.
 *
 * The budget is counted and never timed, so that a mark is the same on a busy machine. */
#pragma once

#include "mend/rebuild.h"

/* For each question that falls short and has a price for slips, looks for one edit or two after
 * which its tests pass, but for another fault, and adds the run that shows it. False means the
 * grader's own fault. */
bool search_for_slips(const TestContext *context, Record *record, GError **error);

/* Whether search_for_slips has anything to do. */
bool may_have_slips(const Exam *exam, const Record *record);
