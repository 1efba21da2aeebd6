/* The expected numbers that a program need not print, since it has not worked them out. */
#pragma once

#include "judge/lexicon.h"

/* Whether the expected number at this place, from 0, only repeats the input in a sentence, or
 * labels its line. Those of prompts have no place. */
bool is_expected_echo(const Lexicon *lexicon, int place);
