/* Tells right answers in other words from wrong ones.
 *
 * What lexicon.h calls answers must be the expected ones, in order. Beside them a program may print
 * what is in its own strings. It may also print numbers that answer nothing: in a prompt, in a line
 * of debugging, or to repeat its input. Those are left out of every case or of none, so a program
 * that prints all the possible answers gains nothing. */
#pragma once

#include "judge/lexicon.h"

/* The first `given` Transcripts show how the program puts things, and any others are read in the
 * same way. Returns whether its words may say something else: they vary where the expected ones do
 * not, come in another order, label the wrong numbers, or stand for the verdict itself. */
bool forgive_wording(const Lexicon *lexicon, const GPtrArray *transcripts, guint given);
