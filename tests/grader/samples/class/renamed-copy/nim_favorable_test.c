#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
  struct
  {
    int game[4];
    int len;
    bool ok;
  } tests[] = {
      {{6, 6}, 2, false},
      {{6, 6, 1}, 3, true},
      {{3, 5, 6}, 3, false},
      {{8, 4, 2, 1}, 4, true},
  };
  int errs = 0;
  for (size_t q = 0; q < sizeof tests / sizeof tests[0]; q++)
  {
    if (favorableState(tests[q].game, tests[q].len) != tests[q].ok)
    {
      printf("example %zu is wrong\n", q);
      errs += 1;
    }
  }
  return errs;
}
