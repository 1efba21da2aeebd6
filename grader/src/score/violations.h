/* What breaking the rules of an exercise costs. */
#pragma once

#include "score/points.h"

/* Shows a question's breaches (Finding) on its mark, and takes the cost of each rule from it once.
 * `charged` holds the Charges of earlier questions, and receives this one's. */
void charge_breaches(Mark *mark, const Question *question, const GPtrArray *breaches,
                     GPtrArray *charged);
