/* The wording of a drawing: what a program says around it. */
#pragma once

#include "judge/lexicon.h"

/* Whether it is the expected one, but for its prompts and the empty lines around it. Unless the
 * comparison is exact, it may also have a title, be spread out, or be drawn with another mark. */
bool is_right_drawing(const Lexicon *lexicon, const Transcript *transcript);

/* Whether an output whose answers are right has them in their places, where those count. */
bool keeps_layout(const Lexicon *lexicon, const Transcript *transcript);
