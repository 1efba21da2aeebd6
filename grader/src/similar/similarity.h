/* Ranks pairs of students by the phrases that they share and that the class does not.
 *
 * A phrase says less the more students have written it. But those who passed a solution round have
 * not each written it, so a family of near copies counts as two students, however large it is. */
#pragma once

#include "similar/ngrams.h"

typedef struct {
    guint first, second; /* Students, in the order they were added. */
    double weight; /* Of their shared phrases: about as many tokens, if no one else has them. */
    double share;  /* That weight, over all that is uncommon in the shorter submission. */
} Pair;

typedef struct Likeness Likeness;

/* Phrases that are in `given` never count. */
Likeness *likeness_new(const GArray *given);
void likeness_free(Likeness *likeness);

/* Adds the next student. */
void likeness_add(Likeness *likeness, const GArray *phrases);

/* Once all are added: the Pairs that stand out, the closest first. `*usual` is set to the largest
 * share among the other pairs that have enough code in common to be judged. */
GArray *likeness_rank(Likeness *likeness, double *usual);

/* After ranking: whether this phrase counted for this pair. */
bool likeness_counts(const Likeness *likeness, const Pair *pair, guint32 hash);
