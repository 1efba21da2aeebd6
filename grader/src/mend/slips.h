/* Proposes the small changes that might put a function's logic right. Nothing here knows what the
 * function should do, or has seen the reference: only the tests can tell whether a proposal is a
 * mend. docs/slips.md tells the whole story.
 *
 * slip_tree.c reads the function, the rules that slip_rules.h lists look at each of its nodes, and
 * slip_variants.c writes many proposals into one file, so that they are compiled together. */
#pragma once

#include "mend/slip_tree.h"
#include "model/edit.h"

typedef enum {
    SLIP_GLARING, /* The code is suspect whatever it is for: 1 / 2, malloc(n), if (x = 0). */
    SLIP_COMMON,
    SLIP_POSSIBLE,
    SLIP_RARE,
} Likelihood;

/* The correction of one supposed mistake. */
typedef struct {
    Likelihood likelihood;
    GPtrArray *edits; /* Edit: one, or the same one in several places. */
    const char *rule; /* Slips of one rule have the same. */
    char *before;     /* The tokens on either side of the first. */
    char *after;
} Slip;

void slip_free(Slip *slip);

/* A function of the student's, in which slips are looked for. */
typedef struct {
    const char *file;
    Tree *tree;
    GPtrArray *constants; /* Names: the whole numbers that its file can use by name. */
    bool is_borrowed;     /* It is another question's to answer for, and gets no proposals. */
} Suspect;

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
