/* Signs that the words around right answers may say something false. */
#pragma once

#include "judge/readings.h"

/* Whether it adds other words to right cases that expect the same ones. `left_out` has a bit for
 * each aside that is no answer. */
bool words_vary(const WordingStudy *study, unsigned left_out);

/* Whether the numbers are in order and their labels are not: "least 9, most 2". */
bool swaps_labels(const Reading *reading);

/* Where a negation is all that tells two verdicts apart, "Not prime, prime" gives both: each word
 * that they share comes once more than when it says yes. */
bool gives_both_verdicts(const WordingStudy *study, const Reading *reading);

/* Whether an answer stands in brackets, after a number that is left out: "5 late (out of 3)". */
bool answers_in_remark(const Reading *reading, unsigned left_out);

/* Whether, in a case with numbers, only one side has a negation: "No discount" and 0.00. */
bool denies_otherwise(const Reading *reading);

/* Whether leading zeros make an answer as long as the one number that was typed, as in 001 for the
 * reverse of 100. They may be its digits, and no padding. */
bool keeps_zeros(const Reading *reading);
