/* Exercise 2: a square root without the maths library. */
#include "square_root.h"

#include <math.h>
#include <stdio.h>

/* Returns the square root of a, from U(0) = 1 and U(i+1) = 0.5 * (U(i) + a / U(i)).
 * Stops as soon as U(i+1) is within epsilon of U(i), bounds included, and returns U(i+1).
 * For a <= 0, prints ERREUR and returns 1.
 * Do not take the root with sqrt, pow or their kin. fabs is allowed. */
double squareRoot(int a, double epsilon) {
    /* TODO: replace this body. */
    (void)a;
    (void)epsilon;
    return 0;
}
