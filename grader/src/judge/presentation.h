/* Tells right answers in other words from wrong ones.
 *
 * What lexicon.h calls answers must be the expected ones, in order. Beside them a program may print
 * what is in its own strings. It may also print numbers that answer nothing: in a prompt, in a line
 * of debugging, or to repeat its input. Those are left out of every case or of none, so a program
 * that prints all the possible answers gains nothing. */
#pragma once

#include "judge/lexicon.h"

/* What a program printed in one case. */
typedef struct {
    const Example *example;
    const char *printed; /* With READ_SIGN. */
    bool is_right;       /* As it stands; forgive_wording sets it for those that it forgives. */
} Transcript;

/* The first `given` Transcripts show how the program puts things, and any others are read in the
 * same way. Returns whether its words may say something else: they vary where the expected ones do
 * not, or label the wrong numbers. */
bool forgive_wording(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
