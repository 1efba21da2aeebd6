#include <stdio.h>
#include "nim.h"
#include "outils.h"

#define BASE 2

// On part de la dernière case, qui a le plus petit poids
int binToDecimal(const int *tab)
{
	int valeur = 0;
	int poids = 1;
	int i = NB_BITS - 1;

	while (i >= 0)
	{
		valeur = valeur + tab[i] * poids;
		poids = poids * BASE;
		i--;
	}
	return valeur;
}

// Addition colonne par colonne, sans retenue
int *sumNim(const int *bi, const int *bj)
{
	int *somme = allouerTableau(NB_BITS);
	int i = 0;

	while (i < NB_BITS)
	{
		somme[i] = (bi[i] + bj[i]) % BASE;
		i++;
	}
	return somme;
}

// Un état est favorable quand sa somme de Nim n'est pas nulle
bool favorableState(const int *state, int n)
{
	int somme = sommeDesTas(state, n);
	bool favorable = false;

	printf("[debug] somme de Nim = %d\n", somme);
	if (somme != 0)
	{
		favorable = true;
	}
	return favorable;
}
