/* Puts what went wrong in the student's process into a beginner's words. */
#pragma once

#include "host/protocol.h"
#include "judge/memcheck.h"
#include "model/finding.h"

/* The finding has all the frames of the student's `library`. NULL if the report is not about that
 * code: a block that it did not ask for, or a signal that came while it was not running. */
Finding *explain_report(const MemcheckReport *report, const char *library);

/* Whether it is about an uninitialised value that was only being printed. */
bool is_only_printed(const MemcheckReport *report, const char *library);

/* Whether the block that this stack allocated is the caller's to free, and not libc's own. */
bool is_callers_block(const GPtrArray *stack);

/* Whether it stands for a file that the caller opened: see host/openings.h. */
bool is_open_file(const GPtrArray *stack);

Finding *explain_bounds(Bounds bounds);

/* The message takes the call that the signal ended. */
MessageId explain_signal(int number);
