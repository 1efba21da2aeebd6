/* A small program to try squareRoot by yourself. This file is given. */
#include "square_root.h"

#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int a;
    puts("Square root of which whole number ?");
    if (scanf("%d", &a) != 1) {
        fputs("Expected a whole number, such as 2.\n", stderr);
        return EXIT_FAILURE;
    }

    double epsilon;
    puts("With which epsilon ?");
    if (scanf("%lf", &epsilon) != 1 || !(epsilon > 0)) {
        fputs("Expected a number above 0, such as 0.001.\n", stderr);
        return EXIT_FAILURE;
    }

    printf("squareRoot(%d, %g) = %.15g\n", a, epsilon, squareRoot(a, epsilon));
    return EXIT_SUCCESS;
}
