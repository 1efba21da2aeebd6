/* A program may give each verdict in words of its own: "divisible" for yes. What they mean is not
 * known, but they must part the cases just as the expected ones do. */
#pragma once

#include "judge/lexicon.h"

/* Does nothing unless that makes the rest of the first `given` Transcripts right.
 * Returns whether it did: a reader must then see that the words mean the same. */
bool forgive_other_words(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
