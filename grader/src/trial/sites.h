#pragma once

#include "model/record.h"
#include "model/submission.h"

/* Cuts the frames of each finding in the record's runs down to the places by which the same fault
 * is recognised under another question. The last is the place that answers for it.
 *
 * A memory error has one, its own line. A leaked block is passed up through the functions that
 * return pointers, so the line that answers for it is the first in a function that does not. */
void locate_faults(const Submission *submission, Record *record);
