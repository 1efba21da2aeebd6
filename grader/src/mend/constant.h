/* Constant answers: the bodies that a function could have if it computed nothing. Only the tests
 * can tell whether an answer does better than one of them. */
#pragma once

#include "compile/draft.h"
#include "mend/mistakes.h"

/* The Suspect for an answer's function, for the caller to free. NULL unless the text that is read
 * here is surely the one that was compiled. */
Suspect *suspect_of_answer(const Draft *draft, const Answer *answer);

/* Whether a function names no parameter and no global variable, and calls nothing. */
bool computes_nothing(const Draft *draft, const Tree *tree);

/* Whether it has parameters, and yet what it does cannot depend on them or on anything else. It may
 * store through one, give one back as it came, and call what depends only on its arguments. */
bool ignores_input(const Draft *draft, const Tree *tree);

/* Edits, each of which gives the function such a body. The first few are alike for any function,
 * and the others are made of the constants and parameters that it gives itself. Some will not
 * compile. */
GPtrArray *constant_bodies(const Draft *draft, const Answer *answer, const Suspect *suspect);
