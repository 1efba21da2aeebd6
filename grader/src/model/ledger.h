/* The Ledger holds every decision on one exam's class, whoever made it, and says which count.
 *
 * Clocks and the order of files decide nothing. A decision names those that it replaces: all on the
 * same matter that its marker could see. So a change of mind leaves one decision standing, as does
 * settling a colleague's. Two that were made apart both stand, and score/ shows it if they differ.
 * An adjustment replaces none: it names those that it comes after.
 */
#pragma once

#include "model/decision.h"

typedef struct Ledger Ledger;

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)

/* Takes over a change, or a line that undoes or redoes one. They may come in any order, and more
 * than once. */
void ledger_add(Ledger *ledger, Change *change);

/* Change: all that have decisions, as they were added. */
const GPtrArray *ledger_changes(const Ledger *ledger);
const Change *ledger_change(const Ledger *ledger, const char *id); /* Or NULL. */

/* These return new lists of the ledger's own Decisions, oldest first: those that are neither
 * undone, replaced nor withdrawn. A NULL `student` asks for the policies that bear on everyone, and
 * a NULL `comment` for the wordings of all reusable comments, in the order in which those were
 * first worded. */
GPtrArray *ledger_standing(const Ledger *ledger, const char *student);
GPtrArray *ledger_wordings(const Ledger *ledger, const char *comment);

/* Fills in what a new decision replaces: all on its matter, but for those that it comes after. */
void ledger_link(const Ledger *ledger, Decision *decision);

/* Whether later decisions have taken the place of a change, so that to undo it would do nothing;
 * or, if it is undone, to redo it would do nothing or start a dispute. */
bool ledger_has_moved_on(const Ledger *ledger, const Change *change);

/* A text that differs once any decision does, for the caller to free. */
char *ledger_digest(const Ledger *ledger);
