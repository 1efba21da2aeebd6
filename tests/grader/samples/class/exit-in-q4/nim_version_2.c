/* Exercise 3, questions 6 to 8: the Nim sum.
 * A binary number is an array of NB_BITS cells, each 0 or 1. Cell 0 weighs 2^3. */
#include "nim.h"

#include <stdlib.h>

/* Question 6. Returns the value of the binary number tab. */
int binToDecimal(const int *tab) {
    /* TODO: replace this body. */
    (void)tab;
    return 0;
}

/* Question 7. Returns the Nim sum of the binary numbers bi and bj, and changes neither.
 * The result is a new array from malloc, and the caller frees it. */
int *sumNim(const int *bi, const int *bj) {
    /* TODO: replace this body. */
    (void)bi;
    (void)bj;
    return NULL;
}

/* Question 8. Tells whether the Nim sum of the n heaps of state differs from 0.
 * Each heap holds 0 to 15 tokens. */
bool favorableState(const int *state, int n) {
    /* TODO: replace this body. */
    (void)state;
    (void)n;
    return false;
}
