#include <stdio.h>
#include "nim.h"

// Renvoie 1 si favorableState se trompe sur cet état, et 0 sinon
int verifier(const int *etat, int nbTas, bool attendu)
{
	int erreur = 0;

	displayArray(etat, nbTas);
	if (favorableState(etat, nbTas) != attendu)
	{
		erreur = 1;
		printf("-> raté\n");
	}
	else
	{
		printf("-> réussi\n");
	}
	return erreur;
}

// Renvoie le nombre d'erreurs, donc 0 quand tout va bien
int main(void)
{
	int annexe[] = {1, 5, 9};
	int egaux[] = {10, 10};
	int dernierSeul[] = {0, 0, 0, 7};
	int equilibre[] = {1, 3, 5, 7};
	int erreurs = 0;

	erreurs = erreurs + verifier(annexe, 3, true);
	erreurs = erreurs + verifier(egaux, 2, false);
	erreurs = erreurs + verifier(dernierSeul, 4, true);
	erreurs = erreurs + verifier(equilibre, 4, false);
	printf("%d erreur(s)\n", erreurs);
	return erreurs;
}
