/* Chooses the code in which a question's slips are looked for. */
#pragma once

#include "compile/draft.h"
#include "mend/slips.h"

/* The Suspects of a question: its functions and those that they reach in these Units, but for the
 * template's and those that stand-ins replace. There are none unless each of its functions is an
 * attempt at an answer. */
GPtrArray *find_suspects(const Draft *draft, const Question *question, const GPtrArray *units,
                         bool with_stand_ins);
