/* Exercise 3, questions 6 to 8: the Nim sum.
 * A binary number is an array of NB_BITS cells, each 0 or 1. Cell 0 weighs 2^3. */
#include "nim.h"

#include <stdlib.h>

/* Question 6. Returns the value of the binary number tab. */
int binToDecimal(const int *tab) {
  int result = 0, power = 1, pos = 0;
  while (pos != NB_BITS) {
    result = result + tab[pos] * power;
    power = power * 2;
    ++pos;
  }
  return result;
}

/* Question 7. Returns the Nim sum of the binary numbers bi and bj, and changes neither.
 * The result is a new array from malloc, and the caller frees it. */
int *sumNim(const int *bi, const int *bj) {
  int *result = (int *)malloc(sizeof(int) * NB_BITS), pos = 0;
  while (pos != NB_BITS) {
    result[pos] = abs(bi[pos] - bj[pos]);
    ++pos;
  }
  return result;
}

/* Question 8. Tells whether the Nim sum of the n heaps of state differs from 0.
 * Each heap holds 0 to 15 tokens. */
bool favorableState(const int *state, int n) {
  int soFar = 0, pos = 0; // soFar is in base 10
  while (pos != n) {
    int *left = decInBinary(soFar), *right = decInBinary(state[pos]);
    int *both = sumNim(left, right);
    soFar = binToDecimal(both);
    free(left); free(right); free(both);
    ++pos;
  }
  if (soFar == 0) return false;
  else return true;
}
