#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "nim.h"
#include "outils.h"

#define NB_TAS 4
#define MAX_JETONS 15

// L'ordinateur cherche un tas qui convient, en partant du dernier
void coupOrdinateur(int *tas, int nbTas)
{
	int somme = sommeDesTas(tas, nbTas);
	int joue = FAUX;
	int i = nbTas - 1;

	printf("[debug] s = %d\n", somme);
	while (joue == FAUX && i >= 0)
	{
		int reste = tas[i] ^ somme;

		if (somme == 0)
		{
			// Pas de coup gagnant : on prend un seul jeton
			reste = tas[i] - 1;
		}
		if (reste >= 0 && reste < tas[i])
		{
			printf("Dans le tas %d, l'ordinateur prend %d jeton(s).\n", i, tas[i] - reste);
			tas[i] = reste;
			joue = VRAI;
		}
		i--;
	}
}

// Une partie contre l'ordinateur, où la personne commence
int main(void)
{
	int *tas = NULL;
	int tourHumain = VRAI;

	srand(time(NULL));
	tas = generateArrayInit(NB_TAS, MAX_JETONS);
	while (over(tas, NB_TAS) == false)
	{
		afficherTas(tas, NB_TAS);
		if (tourHumain == VRAI)
		{
			coupHumain(tas, NB_TAS, 1);
			tourHumain = FAUX;
		}
		else
		{
			coupOrdinateur(tas, NB_TAS);
			tourHumain = VRAI;
		}
	}
	// Celui qui devrait jouer maintenant a perdu
	if (tourHumain == VRAI)
	{
		printf("Dommage... computer wins.\n");
	}
	else
	{
		printf("Bravo ! PLAYER 1 WINS !\n");
	}
	free(tas);
	return 0;
}
