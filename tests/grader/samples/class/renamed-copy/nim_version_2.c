#include "nim.h"

#include <stdlib.h>

int binToDecimal(const int *tab)
{
  int nb = 0;
  for (int j = 0; j < NB_BITS; j++)
  {
    nb |= tab[NB_BITS - 1 - j] << j;
  }
  return nb;
}

int *sumNim(const int *bi, const int *bj)
{
  int *bin = decInBinary(0);
  for (int j = NB_BITS - 1; j >= 0; j--)
  {
    if (bi[j] + bj[j] == 1)
    {
      bin[j] = 1;
    }
  }
  return bin;
}

/* true if we can win from here */
bool favorableState(const int *state, int n)
{

  int acc[NB_BITS] = {0};
  for (int h = 0; h < n; h++)
  {
    int *bin = decInBinary(state[h]);
    for (int j = 0; j < NB_BITS; j++)
    {
      acc[j] = (acc[j] + bin[j]) % 2;
    }
    free(bin);
  }
  return binToDecimal(acc) > 0;
}
