/* Exercise 3, questions 1 to 4: the tools of the game.
 * A line such as (void)n; only silences a warning: remove it once you use n. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Question 1. Reads numbers until one is in [bMin, bMax], and returns that one. */
int inputBetweenBounds(int bMin, int bMax)
{
    int userValue = readInteger();
    bool isValid = false;
    while (isValid == false)
    {
        // wait until the value is correct
        isValid = (userValue >= bMin) && (userValue <= bMax);
    }
    return userValue;
}

/* Question 2. Prints the n values of t on one line, separated by spaces. */
void displayArray(const int *t, int n)
{
    for (int index = 1; index <= n; index = index + 1)
    {
        printf(" %d", t[index - 1]);
    }
    printf("\n");
}

/* Question 3. Returns k values, each drawn at random in [1, nbMax], both ends included.
 * The array comes from malloc, and the caller frees it. */
int *generateArrayInit(int k, int nbMax) {
    /* TODO: replace this body. */
    (void)k;
    (void)nbMax;
    return NULL;
}

/* Question 4. Tells whether the n heaps of tab are all empty.
 * Scans from heap 0, and stops at the first heap that is not empty. */
bool over(const int *tab, int n)
{
    bool allEmpty = true;
    for (int index = 0; allEmpty == true && index < n; index = index + 1)
    {
        allEmpty = (tab[index] == 0);
    }
    return allEmpty;
}
