/* Among right numbers, a program may put its messages in words of its own: "impossible" for
 * "division by zero". As with other_words.h, they must part the cases as the expected ones do. */
#pragma once

#include "judge/lexicon.h"

/* Makes such Transcripts right. Each must have its `has_right_data`. Returns whether a reader
 * must see that the words of the first `given` mean the same. */
bool forgive_other_messages(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
