/* Cuts C code into n-grams: tokens in a row, in one function, whose hash ignores names, numbers,
 * strings, comments, braces, layout and dead code. */
#pragma once

#include "model/submission.h"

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
