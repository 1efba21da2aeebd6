#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "nim.h"
#include "outils.h"

#define NB_TAS 5
#define MAX_JETONS 20

// Une partie entre deux personnes
int main(void)
{
	int *tas = NULL;
	int joueur = 1;
	int fini = FAUX;

	srand(time(NULL));
	printf("=== Jeu de Nim : celui qui prend le dernier jeton gagne ===\n");
	tas = generateArrayInit(NB_TAS, MAX_JETONS);
	while (fini == FAUX)
	{
		afficherTas(tas, NB_TAS);
		coupHumain(tas, NB_TAS, joueur);
		if (over(tas, NB_TAS))
		{
			fini = VRAI;
		}
		else
		{
			// 1 devient 2, et 2 devient 1
			joueur = 3 - joueur;
		}
	}
	printf("Bravo ! PLAYER %d WINS !\n", joueur);
	free(tas);
	return 0;
}
