/* Leaves out of a submission all that can be put in without changing what it does: functions that
 * nothing calls, variables that nothing reads, and branches that never run. */
#pragma once

#include <stdbool.h>

/* What is left of one function or declaration. */
typedef struct {
    guint source;      /* An index into the copies. */
    GPtrArray *tokens; /* Token, borrowed from that copy. A statement has no closing ; */
} Passage;

/* The Passages of a list of Copies. `wanted` is the set of names that the exam itself uses, or
 * NULL for all. `keeps_unread` is for a template, whose variables students have yet to use. */
GPtrArray *live_passages(const GPtrArray *copies, GHashTable *wanted, bool keeps_unread);
