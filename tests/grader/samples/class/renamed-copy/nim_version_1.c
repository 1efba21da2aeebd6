#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

int inputBetweenBounds(int bMin, int bMax)
{
  for (;;)
  {
    int val = readInteger();
    if (val < bMin)
    {
      printf("No, at least %d.\n", bMin);
    }
    else if (val > bMax)
    {
      printf("No, at most %d.\n", bMax);
    }
    else
    {
      return val;
    }
  }
}

void displayArray(const int *t, int n)
{
  const char *sep = "";
  for (const int *p = t; p < t + n; p++)
  {
    printf("%s%d", sep, *p);
    sep = " ";
  }
  putchar('\n');
}

int *generateArrayInit(int k, int nbMax)
{
  int *res = calloc(k, sizeof *res);
  int cpt = 0;
  while (res != NULL && cpt < k)
  {
    int r = randomReal() * nbMax;
    res[cpt++] = nbMax - r;
  }
  return res;
}

/* checks if the game is finished */
bool over(const int *tab, int n)
{
  int idx = 0;
  while (idx < n && tab[idx] == 0)
  {
    idx += 1;
  }
  return idx == n;
}
