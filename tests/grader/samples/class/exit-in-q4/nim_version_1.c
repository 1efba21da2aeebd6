/* Exercise 3, questions 1 to 4: the tools of the game.
 * A line such as (void)n; only silences a warning: remove it once you use n. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Question 1. Reads numbers until one is in [bMin, bMax], and returns that one. */
int inputBetweenBounds(int bMin, int bMax) {
    int x = bMin - 1;
    while (!(x >= bMin && x <= bMax)) {
        printf("(%d..%d) ", bMin, bMax);
        scanf("%d", &x);
    }
    return x;
}

/* Question 2. Prints the n values of t on one line, separated by spaces. */
void displayArray(const int *t, int n) {
    /* TODO: replace this body. */
    (void)t;
    (void)n;
}

/* Question 3. Returns k values, each drawn at random in [1, nbMax], both ends included.
 * The array comes from malloc, and the caller frees it. */
int *generateArrayInit(int k, int nbMax) {
    int *my_array = malloc(sizeof(int[k]));
    for (int j = k - 1; j > -1; j--)
        my_array[j] = rand() % nbMax + 1;
    return my_array;
}

/* Question 4. Tells whether the n heaps of tab are all empty.
 * Scans from heap 0, and stops at the first heap that is not empty. */
bool over(const int *tab, int n) {
    for (int j = 0; j <= n - 1; j++)
        if (tab[j] > 0)
            return 0;
    // nothing left so we stop the game
    printf("GAME OVER\n");
    exit(0);
}
