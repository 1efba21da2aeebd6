#include "square_root.h"

#include <stdio.h>

// One term of Heron's sequence, then the next ones if it moved too far.
static double step(double u, int a, double epsilon) {
  double v = .5 * (u + a / u);
  return (v > u ? v - u : u - v) <= epsilon ? v : step(v, a, epsilon);
}

// Only a positive number gets a root.
double squareRoot(int a, double epsilon) {
  return a > 0 ? step(1, a, epsilon) : (fputs("\033[31mERREUR\033[0m\n", stderr), 1);
}
