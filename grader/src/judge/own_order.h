/* Programs that give the expected answers in an order of their own. */
#pragma once

#include "judge/readings.h"

/* Whether some of its runs, each whole and in any order, make up the `expected` Atoms, and the
 * others give no verdict. */
bool has_among_runs(const WordingStudy *study, const Reading *reading, const GPtrArray *expected);

/* Makes the Transcripts right if a few bare numbers are expected, and the program labels them in
 * another order. `expected` has a list of Atoms for each. Returns whether it did: only a reader can
 * tell that the labels are true. */
bool forgive_own_order(const WordingStudy *study, const GPtrArray *expected);
