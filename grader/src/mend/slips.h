/* Proposes the small changes that might put a function's logic right. Nothing here knows what the
 * function should do, or has seen the reference: only the tests can tell whether a proposal is a
 * mend. docs/slips.md tells the whole story.
 *
 * csource/tree.c reads the function, the rows of mistakes.def look at each of its nodes,
 * and slip_variants.c writes many proposals into one file, so that they are compiled together. */
#pragma once

#include "mend/mistakes.h"
#include "model/edit.h"

/* `visible` lists the Sources that the function's file includes, and its own. NULL if the function
 * cannot be read. */
Suspect *suspect_new(const char *file, const Source *source, const Item *function,
                     const GPtrArray *visible);
void suspect_free(Suspect *suspect);

bool suspect_holds(const Suspect *suspect, const Edit *edit);

/* Whether there is an answer to mend. With less, a change would be the answer itself. */
bool is_an_attempt(const Suspect *suspect);

/* The Slips of these Suspects, the likeliest first. `complaints` is what the failed tests said: a
 * word in a string may be respelt as it is there. */
GPtrArray *propose_slips(const GPtrArray *suspects, const char *complaints);

/* Whether two lists of Edits touch the same text, so that they cannot both be made. */
bool edits_overlap(const GPtrArray *some, const GPtrArray *others);
