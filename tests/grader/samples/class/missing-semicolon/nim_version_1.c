/* Exercise 3, questions 1 to 4: the tools of the game.
 * A line such as (void)n; only silences a warning: remove it once you use n. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Question 1. Reads numbers until one is in [bMin, bMax], and returns that one. */
int inputBetweenBounds(int bMin, int bMax) {
    int answer, tries = 0;
    do {
        if (tries++ != 0) {
            puts("Out of bounds, try again.");
        }
        answer = readInteger();
    } while (answer > bMax || bMin > answer);
    return answer;
}

/* Question 2. Prints the n values of t on one line, separated by spaces. */
void displayArray(const int *t, int n) {
    for (int c = 0; c < n; c += 1) {
        printf("%d%c", t[c], c + 1 == n ? '\n' : ' ');
    }
}

/* Question 3. Returns k values, each drawn at random in [1, nbMax], both ends included.
 * The array comes from malloc, and the caller frees it. */
int *generateArrayInit(int k, int nbMax) {
    int *values = malloc(sizeof(int) * k);
    for (int c = 0; c < k; c += 1) {
        double r = nbMax * randomReal()
        values[c] = (int)r + 1;
    }
    return values;
}

/* Question 4. Tells whether the n heaps of tab are all empty.
 * Scans from heap 0, and stops at the first heap that is not empty. */
bool over(const int *tab, int n) {
    int c;
    for (c = 0; c < n; c += 1) {
        if (tab[c]) {
            break;
        }
    }
    return c >= n;
}
