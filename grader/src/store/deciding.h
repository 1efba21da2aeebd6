/* From what a marker asks for to the decisions that are recorded. A request may be loose, as in
 * "accept this answer's mends"; a recorded decision is on one matter. */
#pragma once

#include "store/stored_class.h"

/* Checks a list of Decisions and adds them to `change`, which has its id, its marker and its time.
 */
bool fill_change(Change *change, const StoredClass *class, const Ledger *ledger,
                 const GPtrArray *requests, GError **error);
