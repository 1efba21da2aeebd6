/* Reads what a program printed, in the light of its own strings and of the cases. */
#pragma once

#include "judge/lexicon.h"

/* As cut_atoms. It also parts the program's own words where they run together, tells which are
 * quoted, and leaves out a negation that only repeats one, as in "No, it is not", and the
 * "triangle" of a case other than "Not a triangle". */
GArray *cut_printed(const Lexicon *lexicon, const Example *example, const char *printed);

/* Gives a literal word the key of the expected word that it misspells, if there is one. */
void respell_atom(const Lexicon *lexicon, Atom *atom);
