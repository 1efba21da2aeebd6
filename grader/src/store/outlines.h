/* A class's results in memory, without their outcomes, their findings or the text of their sources.
 * Decisions are applied to one when it is next asked for, so a change costs the same in any class.
 */
#pragma once

#include "store/stored_class.h"

typedef struct {
    const StoredClass *class;
    const Ledger *ledger;
    GPtrArray *results; /* ExamResult, as the class's students. */
    bool *is_current;
} Outlines;

/* It fails rather than leave a student out. The arguments must outlive them. */
Outlines *outlines_new(const StoredClass *class, const Ledger *ledger, GError **error);
void outlines_free(Outlines *outlines);

const ExamResult *outline_at(const Outlines *outlines, guint place);

/* Call it once the ledger has made, undone or redone a change. */
void outlines_follow(const Outlines *outlines, const Change *change);

/* Whether some feedback takes every test for hidden, since nothing tells which are. */
bool outlines_hide_all(const Outlines *outlines);
