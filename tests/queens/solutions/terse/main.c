#include "machine.h"

#include <stdio.h>
#include <stdlib.h>

int play(void);

// Take one queen, then the rest of the game; returns how many were placed.
static int game(Board *b) {
  if (!nFree(b))
    return 0;
  show(b, NULL);
  int x, y, row, col;
  do
    getMouse(&x, &y);
  while (!getCase(x, y, &row, &col) || !step(b, row, col));
  return 1 + game(b);
}

// The score goes to the window, and stays there until a click.
int play(void) {
  Board b;
  init(&b);
  int score = game(&b);
  char text[32];
  snprintf(text, sizeof text, "SCORE :  %d", score);
  show(&b, text);
  click();
  return score;
}

// The person first, who gets the fresh board, then the machine.
int main(void) {
  tab all;
  for (int i = n; i--;)
    all.v[i] = i;
  openWindow(SIDE, SIDE, "~ QUEENS ~");
  play();
  permute(all, all, 0);
  endGraphics();
  exit(EXIT_SUCCESS);
}
