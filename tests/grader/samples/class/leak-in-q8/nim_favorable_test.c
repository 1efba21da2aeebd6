/* Exercise 3, question 9: a program that tests favorableState. */
#include "nim.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

/* Reads no input. Returns 0 if favorableState passes all your checks, and another value if not.
 * It must accept a right favorableState, and reject one that is always true, is always false,
 * ignores the last heap, or adds the heaps instead of taking their Nim sum. */
int main(void)
{
	assert(favorableState((int[]){1, 5, 9}, 3));
	assert(!favorableState((int[]){10, 10}, 2));
	puts("Tout va bien");
}
