/* Exercise 3, questions 6 to 8: the Nim sum.
 * A binary number is an array of NB_BITS cells, each 0 or 1. Cell 0 weighs 2^3. */
#include "nim.h"

#include <stdlib.h>

/* Question 6. Returns the value of the binary number tab. */
int binToDecimal(const int *tab) {
    int decimal = 0;
    for (int rank = 0; rank < NB_BITS; rank++) {
        decimal |= tab[NB_BITS - 1 - rank] << rank;
    }
    return decimal;
}

/* Question 7. Returns the Nim sum of the binary numbers bi and bj, and changes neither.
 * The result is a new array from malloc, and the caller frees it. */
int *sumNim(const int *bi, const int *bj) {
    int *digits = decInBinary(0);
    for (int rank = NB_BITS - 1; rank >= 0; rank--) {
        if (bi[rank] + bj[rank] == 1) {
            digits[rank] = 1;
        }
    }
    return digits;
}

/* Question 8. Tells whether the Nim sum of the n heaps of state differs from 0.
 * Each heap holds 0 to 15 tokens. */
bool favorableState(const int *state, int n) {
    // The Nim sum has a 1 wherever a column holds an odd number of ones.
    int ones[NB_BITS] = {0};
    for (int pile = 0; pile < n; pile++) {
        int *digits = decInBinary(state[pile]);
        for (int rank = 0; rank < NB_BITS; rank++) {
            ones[rank] = (ones[rank] + digits[rank]) % 2;
        }
        free(digits);
    }
    return binToDecimal(ones) > 0;
}
