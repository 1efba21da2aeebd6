/* Where one of a program's strings ends and the next begins with no space, as in "YearNot". */
#pragma once

#include "judge/lexicon.h"

/* Parts each printed Atom that is two such words, and is itself no word of the program, the input
 * or a case. */
void part_words(const Lexicon *lexicon, const Example *example, GArray *printed);
