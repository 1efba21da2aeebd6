/* Puts what went wrong in the student's process into a beginner's words. */
#pragma once

#include "base/json.h"
#include "host/protocol.h"

/* A finding for one of memcheck_parse's reports; NULL if it is a block that the student's code did
 * not ask for. `library` is the student's. Beyond docs/results.md, the finding has `frames` (the
 * student's, innermost first: `function`, `file`, `line`) and `only_printed`. */
json_t *explain_report(const json_t *report, const char *library);

json_t *explain_bounds(Bounds bounds);

/* Completes the sentence "<the call> ...". */
const char *explain_signal(int number);
