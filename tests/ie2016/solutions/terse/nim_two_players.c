#include "nim.h"
#include "turn.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 5 };

// Play on and return the winner; XOR with 3 swaps 1 and 2.
static int duel(int *heap, int who) {
  step(heap, N, who);
  return over(heap, N) ? who : duel(heap, who ^ 3);
}

// Deal, fight, cheer.
int main(void) {
  int heap[N];
  deal(heap, N, 20);
  printf("\n*** " LOUD("PLAYER #%d") "... WINS!!! ***\n", duel(heap, 1));
  exit(EXIT_SUCCESS);
}
