/* The measure of how much alike two submissions are. */
#pragma once

#include "model/submission.h"

/* ---- N-grams ----
 *
 * Cuts C code into n-grams: tokens in a row, in one function, whose hash ignores names, numbers,
 * strings, comments, braces, layout and dead code. */

enum { NGRAM_LENGTH = 20 };

typedef struct {
    guint32 hash;
    guint source;  /* An index into the sources. */
    guint passage; /* The number of its function or declaration. */
    bool is_in_short_passage;
    int lines[NGRAM_LENGTH]; /* Of its tokens. */
} Ngram;

/* The Ngrams of the C files in a list of SourceFiles, in order. The other two arguments are those
 * of live_passages. */
GArray *ngrams_of(const GPtrArray *files, GHashTable *wanted, bool keeps_unread);

/* ---- Pairs ----
 *
 * Ranks pairs of students by the n-grams that they share and that the class does not.
 *
 * An n-gram says less the more students have written it. But those who passed a solution round have
 * not each written it, so a cluster of near copies counts as two students, however large it is. */

typedef struct {
    guint first, second; /* Students, in the order they were added. */
    double weight; /* Of their shared n-grams: about as many tokens, if no one else has them. */
    double share;  /* That weight, over all that is uncommon in the shorter submission. */
} Pair;

typedef struct Similarity Similarity;

/* N-grams that are in `given` never count. */
Similarity *similarity_new(const GArray *given);
void similarity_free(Similarity *similarity);

/* Adds the next student. */
void similarity_add(Similarity *similarity, const GArray *ngrams);

/* Once all are added: the Pairs that stand out, the closest first. `*usual` is set to the largest
 * share among the other pairs that have enough code in common to be judged. */
GArray *similarity_rank(Similarity *similarity, double *usual);

/* After ranking: whether this n-gram counted for this pair. */
bool similarity_counts(const Similarity *similarity, const Pair *pair, guint32 hash);
