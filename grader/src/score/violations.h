/* What breaking the rules of an exercise costs. */
#pragma once

#include "score/points.h"

/* Shows a question's violations (Finding) on its mark, and takes the cost of each rule from it
 * once. `charged` holds the Charges of earlier questions, and receives this one's. */
void charge_violations(Mark *mark, const Question *question, const GPtrArray *violations,
                       GPtrArray *charged);
