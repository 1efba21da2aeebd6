#include "square_root.h"

#include <math.h>
#include <stdio.h>

/* computes the root with the sequence */
double squareRoot(int a, double epsilon)
{
  double un = 1.0;
  if (a > 0)
  {
    double delta = epsilon + 1.0;
    while (delta > epsilon || delta < -epsilon)
    {
      double un1 = (un + (double)a / un) / 2.0;
      delta = un1 - un;
      un = un1;
    }
  }
  else
  {
    fprintf(stderr, "ERREUR\n");
  }
  return un;
}
