/* Results that each have a line and a label of their own may come in any order. */
#pragma once

#include "judge/lexicon.h"

/* Puts such lines of the printed Atoms in the expected order. Each number stays with its label. */
void order_by_labels(const Lexicon *lexicon, const Example *example, GArray *printed);
