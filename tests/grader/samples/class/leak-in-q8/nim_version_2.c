/* Exercise 3, questions 6 to 8: the Nim sum.
 * A binary number is an array of NB_BITS cells, each 0 or 1. Cell 0 weighs 2^3. */
#include "nim.h"

#include <stdlib.h>

/* Question 6. Returns the value of the binary number tab. */
int binToDecimal(const int *tab)
{
	return 8 * tab[0] + 4 * tab[1] + 2 * tab[2] + tab[3];
}

/* Question 7. Returns the Nim sum of the binary numbers bi and bj, and changes neither.
 * The result is a new array from malloc, and the caller frees it. */
int *sumNim(const int *bi, const int *bj)
{
	return decInBinary(binToDecimal(bi) ^ binToDecimal(bj));
}

/* Question 8. Tells whether the Nim sum of the n heaps of state differs from 0.
 * Each heap holds 0 to 15 tokens. */
bool favorableState(const int *state, int n)
{
	int *somme = decInBinary(0);
	while (n-- > 0) {
		int *tas = decInBinary(state[n]);
		int *ancienne = somme;
		somme = sumNim(ancienne, tas);
		free(ancienne);
	}
	int valeur = binToDecimal(somme);
	free(somme);
	return valeur;
}
