/* Exercise 3, questions 6 to 8: the Nim sum.
 * A binary number is an array of NB_BITS cells, each 0 or 1. Cell 0 weighs 2^3. */
#include "nim.h"

#include <stdlib.h>

/* Question 6. Returns the value of the binary number tab. */
int binToDecimal(const int *tab) {
   int d = 0;
   for (int w = 8; w; w /= 2)
      if (*tab++) d += w;
   return d;
}

/* Question 7. Returns the Nim sum of the binary numbers bi and bj, and changes neither.
 * The result is a new array from malloc, and the caller frees it. */
int *sumNim(const int *bi, const int *bj) {
   int *s = NULL; /* the new array */
   for (unsigned b = 0; b <= 3; ++b)
      s[b] = bi[b] == bj[b] ? 0 : 1;
   return s;
}

/* Question 8. Tells whether the Nim sum of the n heaps of state differs from 0.
 * Each heap holds 0 to 15 tokens. */
static void add_heap(int **s, int tokens) {
   int *old[2] = {*s, decInBinary(tokens)};
   *s = sumNim(old[0], old[1]);
   free(old[0]);
   free(old[1]);
}

bool favorableState(const int *state, int n) {
   int *s = calloc(NB_BITS, sizeof(int));
   for (int h = n; h > 0; --h)
      add_heap(&s, state[h - 1]);
   bool win = s[0] || s[1] || s[2] || s[3];
   free(s);
   return win;
}
