#include "nim.h"

#include <assert.h>
#include <stdlib.h>

// Every state of three heaps, one per nibble.
int main(void) {
  for (int m = 0; m < 1 << 12; m++)
    assert(favorableState((int[]){m & 15, m >> 4 & 15, m >> 8}, 3) == !!((m ^ m >> 4 ^ m >> 8) & 15));
  exit(EXIT_SUCCESS);
}
