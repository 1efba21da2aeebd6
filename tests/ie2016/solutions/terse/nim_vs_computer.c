#include "nim.h"
#include "turn.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 4 };

// Cancel the Nim sum, or stall by one token; the last fitting heap pays.
static void reply(int *heap) {
  int s = 0, *p = heap;
  show(heap, N);
  while (p < heap + N)
    s ^= *p++;
  do
    p--;
  while (s ? (*p ^ s) > *p : !*p);
  int left = s ? *p ^ s : *p - 1;
  printf(LOUD("COMPUTER") " grabs %d from pile %td.\n", *p - left, p - heap);
  *p = left;
}

// Whoever empties the table ends the program.
static void judge(const int *heap, const char *who) {
  if (over(heap, N)) {
    printf("\n*** " LOUD("%s") "... WINS!!! ***\n", who);
    exit(EXIT_SUCCESS);
  }
}

// The person, the computer, and again.
int main(void) {
  int heap[N];
  for (deal(heap, N, (1 << NB_BITS) - 1);; judge(heap, "COMPUTER")) {
    step(heap, N, 1);
    judge(heap, "PLAYER #1");
    reply(heap);
  }
}
