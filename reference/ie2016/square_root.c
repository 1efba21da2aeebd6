/* Exercise 2: Heron's method. */
#include "square_root.h"

#include <math.h>
#include <stdio.h>

/* Improves a guess until two guesses in a row are within epsilon of each other. */
double squareRoot(int a, double epsilon) {
    if (a <= 0) {
        puts("ERREUR");
        return 1;
    }
    double previous;
    double current = 1;
    do {
        previous = current;
        current = 0.5 * (previous + a / previous);
    } while (fabs(current - previous) > epsilon);
    return current;
}
