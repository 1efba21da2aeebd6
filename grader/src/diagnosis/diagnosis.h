/* Finds out why questions fail. Valgrind gives a line but no names, so a test that met a fault is
 * run again on a copy of the code that has runtime checks. An answer that meets none costs no time.
 */
#pragma once

#include "mend/rebuild.h"

/* Adds likely causes to the questions that fall short, and names to the faults that their tests
 * met. No mark changes. False means the grader's own fault, here and below. */
bool diagnose_questions(const TestContext *context, Record *record, GError **error);

typedef enum { TRACE_NOTHING, TRACE_FIRST, TRACE_SMALLEST } TraceChoice;

/* Gives a `trace` to one failure of each run that a student may be shown. */
bool trace_questions(const TestContext *context, const Record *record, TraceChoice choice,
                     GError **error);
