#pragma once

#include "model/submission.h"

/* Gives each finding in the questions' runs its `sites`: the places by which the same fault is
 * recognised under another question. The last is the place that answers for it.
 *
 * A memory error has one, its own line. A leaked block is passed up through the functions that
 * return pointers, so the line that answers for it is the first in a function that does not. */
void locate_faults(const Submission *submission, json_t *questions);
