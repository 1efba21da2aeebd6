/* From what a marker asks for to the decisions that are recorded. A request may be loose, as in
 * "accept this answer's mends"; a recorded decision is on one matter. */
#pragma once

#include "store/outlines.h"

/* Checks a list of Decisions and adds them to `change`, which has its id, its marker and its time.
 * Each does what it says to the figure as it stands, or all are refused. One that has an `id` is a
 * recorded decision, to be renewed or withdrawn. */
bool fill_change(Change *change, const Outlines *outlines, const GPtrArray *requests,
                 GError **error);
