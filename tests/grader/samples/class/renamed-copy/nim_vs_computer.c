#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

enum
{
  N = 3
};

/* my AI */
static void cpuMove(int *game)
{
  int last = 0;
  for (int h = 0; h < N; h++)
  {
    int old = game[h];
    while (game[h] > 0)
    {
      last = h;
      game[h] -= 1;
      if (!favorableState(game, N))
      {
        printf("The computer chose number %d.\n", h);
        return;
      }
    }
    game[h] = old;
  }
  game[last] -= 1;
  printf("The computer chose number %d.\n", last);
}

int main(void)
{
  int *game = generateArrayInit(N, 15);
  int turn = 0;
  for (; !over(game, N); turn++)
  {
    int num = -1;
    if (turn % 2 == 1)
    {
      cpuMove(game);
      continue;
    }
    fputs("State of the heaps: ", stdout);
    displayArray(game, N);
    while (num < 0 || game[num] < 1)
    {
      puts("Player1, your choice?");
      num = inputBetweenBounds(0, N - 1);
    }
    puts("Number to remove?");
    game[num] -= inputBetweenBounds(1, game[num]);
  }
  puts(turn % 2 == 1 ? "Player1 wins!" : "Computer wins!");
  free(game);
  return 0;
}
