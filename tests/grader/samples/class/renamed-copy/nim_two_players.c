#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
  N = 3
};

int main(void)
{
  int *game = generateArrayInit(N, 20);
  int turn = 0;
  for (; !over(game, N); turn++)
  {
    int num = -1;
    fputs("State of the heaps: ", stdout);
    displayArray(game, N);
    while (num < 0 || game[num] < 1)
    {
      printf("Player%d, your choice?\n", turn % 2 + 1);
      num = inputBetweenBounds(0, N - 1);
    }
    puts("Number to remove?");
    game[num] -= inputBetweenBounds(1, game[num]);
  }

  printf("Player%d wins!\n", 2 - turn % 2);
  free(game);
  return 0;
}
