/* C code cut into phrases: overlapping sequences of tokens. A phrase keeps its hash
 * whatever its names, numbers, strings, comments, braces and layout. */
#pragma once

#include "model/submission.h"

typedef struct {
    guint32 hash;
    guint source; /* An index into the sources. */
    int first_line, last_line;
} Phrase;

/* The Phrases of the C files in a list of SourceFiles. */
GArray *phrases_of(const GPtrArray *sources);
