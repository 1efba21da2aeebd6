/* Exercise 3, questions 1 to 4: the tools of the game.
 * A line such as (void)n; only silences a warning: remove it once you use n. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Question 1. Reads numbers until one is in [bMin, bMax], and returns that one. */
int inputBetweenBounds(int bMin, int bMax) {
    for (;;) {
        int typed = readInteger();
        if (typed < bMin) {
            printf("Too small, the minimum is %d.\n", bMin);
        } else if (typed > bMax) {
            printf("Too big, the maximum is %d.\n", bMax);
        } else {
            return typed;
        }
    }
}

/* Question 2. Prints the n values of t on one line, separated by spaces. */
void displayArray(const int *t, int n) {
    const char *separator = "";
    for (const int *cell = t; cell < t + n; cell++) {
        printf("%s%d", separator, *cell);
        separator = " ";
    }
    putchar('\n');
}

/* Question 3. Returns k values, each drawn at random in [1, nbMax], both ends included.
 * The array comes from malloc, and the caller frees it. */
int *generateArrayInit(int k, int nbMax) {
    int *drawn = calloc(k, sizeof *drawn);
    int filled = 0;
    while (drawn != NULL && filled < k) {
        int below = randomReal() * nbMax; // from 0 to nbMax - 1
        drawn[filled++] = nbMax - below;
    }
    return drawn;
}

/* Question 4. Tells whether the n heaps of tab are all empty.
 * Scans from heap 0, and stops at the first heap that is not empty. */
bool over(const int *tab, int n) {
    int empties = 0;
    while (empties < n && tab[empties] == 0) {
        empties += 1;
    }
    return empties == n;
}
