#include <stdio.h>
#include "board.h"
#include "machine.h"
#include "outils.h"

#define TAILLE_MESSAGE 50

// Fait jouer une personne, et renvoie son nombre de reines
int play(void)
{
	Board echiquier;
	int reines[n];
	char message[TAILLE_MESSAGE];
	int nbReines = 0;
	bool fini = false;
	int i = 0;

	while (i < n)
	{
		reines[i] = PAS_DE_REINE;
		i++;
	}
	init(&echiquier);
	afficherPartie(&echiquier, reines);
	while (fini == false)
	{
		int x = 0;
		int y = 0;
		int ligne = 0;
		int colonne = 0;

		getMouse(&x, &y);
		if (getCase(x, y, &ligne, &colonne) && isFree(&echiquier, ligne, colonne))
		{
			// Il y a au plus une reine par ligne
			reines[ligne] = colonne;
			nbReines++;
			forbid(&echiquier, ligne, colonne);
			afficherPartie(&echiquier, reines);
			printf("[debug] encore %d cases libres\n", nFree(&echiquier));
		}
		else
		{
			printf("Impossible de jouer ici.\n");
		}
		if (nFree(&echiquier) == 0)
		{
			fini = true;
		}
	}
	sprintf(message, "SCORE : %d", nbReines);
	drawString(border, LIGNE_TEXTE, message, BLUE);
	// Une pause pour avoir le temps de lire
	click();
	return nbReines;
}

// La personne joue d'abord, puis la machine cherche toutes les solutions
int main(void)
{
	Board echiquier;
	tab choisies;
	tab restantes;
	int i = 0;

	openWindow(COTE_FENETRE, COTE_FENETRE, "Les huit reines");
	init(&echiquier);
	draw(&echiquier);
	play();

	while (i < n)
	{
		choisies.v[i] = 0;
		restantes.v[i] = i;
		i++;
	}
	printf("Au tour de la machine.\n");
	permute(choisies, restantes, 0);
	endGraphics();
	return 0;
}
