/* Results that each have a line and a label of their own may come in any order. */
#pragma once

#include "judge/lexicon.h"

/* Whether a word is a label, or one is short for the other: "max" for "maximum" or "largest". */
bool is_same_label(const char *key, const char *label);

/* Puts such lines of the printed Atoms in the expected order, and says whether any has moved. Each
 * number stays with its label. */
bool order_by_labels(const Lexicon *lexicon, const Example *example, GArray *printed);
