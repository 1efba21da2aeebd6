#include "nim.h"

#include <assert.h>
#include <stdlib.h>

// Shift the bits in, heaviest first.
int binToDecimal(const int *tab) {
  int v = 0;
  for (const int *end = tab + NB_BITS; tab < end;)
    v = v << 1 | *tab++;
  return v;
}

// The machine already knows XOR.
int *sumNim(const int *bi, const int *bj) {
  return decInBinary(binToDecimal(bi) ^ binToDecimal(bj));
}

// Fold by halves: XOR is associative.
static int link(const int *p, int n) {
  assert(n >= 0);
  return n > 1 ? link(p, n >> 1) ^ link(p + (n >> 1), n - (n >> 1)) : n ? *p : 0;
}

// Any bit left standing is a win.
bool favorableState(const int *state, int n) {
  return link(state, n);
}
