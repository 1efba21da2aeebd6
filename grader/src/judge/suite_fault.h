/* What a suite asks of judge.h that could not take effect. The grader tries the suites on the
 * reference before it marks anyone (marking/exam_check.c), so the teacher is the one who hears of
 * it.
 */
#pragma once

#include "judge/judge.h"
#include "model/signature.h"

/* Ends the test as the suite's fault. `place` is its file and line, or NULL for the test's. */
G_GNUC_NORETURN void misuse(const char *place, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The test goes on, and this is a misuse only if the reference then fails it. */
void suspect_misuse(const char *place, const char *text);

/* Whether the code under test is the reference; and whether it is, and has no such name. */
bool is_exam_check(void);
bool reference_lacks(const char *name);

/* Signature: all that the compiled exam knows. */
const GPtrArray *exam_signatures(void);
