/* A program may give each verdict in words of its own: "divisible" for yes. So it may the message
 * of a case that has no numeric answer: "impossible" for "division by zero". What they mean is not
 * known, but they must part the cases just as the expected ones do. */
#pragma once

#include "judge/lexicon.h"

/* Makes such Transcripts right; verdicts only if all of the first `given` then are. Returns whether
 * a reader must see that the words mean the same. */
bool forgive_other_words(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
