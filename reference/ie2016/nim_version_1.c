/* Exercise 3: what both games are built from. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Keeps asking while the number is too small or too large. */
int inputBetweenBounds(int bMin, int bMax) {
    int number = readInteger();
    while (number < bMin || number > bMax) {
        printf("Please choose a number from %d to %d.\n", bMin, bMax);
        number = readInteger();
    }
    return number;
}

/* Writes a space after each value, then ends the line. */
void displayArray(const int *t, int n) {
    for (int i = 0; i < n; i++) {
        printf("%d ", t[i]);
    }
    printf("\n");
}

/* randomReal() * nbMax is in [0, nbMax), so its whole part goes from 0 to nbMax - 1. */
int *generateArrayInit(int k, int nbMax) {
    int *heaps = malloc(k * sizeof(int));
    if (heaps == NULL) {
        perror("generateArrayInit");
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < k; i++) {
        heaps[i] = 1 + (int)(randomReal() * nbMax);
    }
    return heaps;
}

/* One heap with a token settles the answer, so the heaps after it are never read. */
bool over(const int *tab, int n) {
    for (int i = 0; i < n; i++) {
        if (tab[i] != 0) {
            return false;
        }
    }
    return true;
}
