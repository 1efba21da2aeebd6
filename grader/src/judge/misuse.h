/* What a suite asks of judge.h that could not take effect: above all, a call whose types are not
 * those of the reference's function. The grader tries the suites on the reference before it marks
 * anyone (commands/audit.c), so that the teacher is the one who hears of it. */
#pragma once

#include "judge/judge.h"
#include "model/signature.h"

/* Ends the test as the suite's fault. `place` is its file and line, or NULL for the test's. */
G_GNUC_NORETURN void misuse(const char *place, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the code under test is the reference, and whether that has no such name. */
bool is_audit(void);
bool reference_lacks(const char *name);

/* Ends the test if the call cannot carry the types. Returns how the host is to take the result. */
ReturnType check_types(const Result *call);

/* Brings the result that came to the type that the call asked for. */
void fit_result(Result *call);
