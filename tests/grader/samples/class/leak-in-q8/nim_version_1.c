/* Exercise 3, questions 1 to 4: the tools of the game.
 * A line such as (void)n; only silences a warning: remove it once you use n. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Question 1. Reads numbers until one is in [bMin, bMax], and returns that one. */
int inputBetweenBounds(int bMin, int bMax)
{
	printf("Un entier entre %d et %d : ", bMin, bMax);
	int saisie = readInteger();
	if (bMin <= saisie && saisie <= bMax)
		return saisie;
	return inputBetweenBounds(bMin, bMax); /* on recommence */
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
    /* TODO: replace this body. */
    (void)k;
    (void)nbMax;
    return NULL;
}

/* Question 4. Tells whether the n heaps of tab are all empty.
 * Scans from heap 0, and stops at the first heap that is not empty. */
bool over(const int *tab, int n)
{
	return n == 0 || (*tab == 0 && over(tab + 1, n - 1));
}
