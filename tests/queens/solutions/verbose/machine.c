#include <stdio.h>
#include "machine.h"
#include "outils.h"

// Essaie chaque valeur restante à la place k, en commençant par la dernière
void permute(tab t, tab u, int k)
{
	int dernier = n - k - 1;
	int i = dernier;

	if (k == n)
	{
		check(t);
	}
	while (i >= 0)
	{
		tab reste = u;

		// La dernière valeur bouche le trou laissé par celle qu'on choisit
		t.v[k] = u.v[i];
		reste.v[i] = u.v[dernier];
		permute(t, reste, k + 1);
		i--;
	}
}

// Pose les reines une par une : c'est perdu si une case n'est plus libre
bool check(tab t)
{
	Board echiquier;
	bool gagne = true;
	int ligne = 0;

	init(&echiquier);
	while (gagne == true && ligne < n)
	{
		if (isFree(&echiquier, ligne, t.v[ligne]))
		{
			forbid(&echiquier, ligne, t.v[ligne]);
		}
		else
		{
			gagne = false;
		}
		ligne++;
	}
	if (gagne == true)
	{
		int x = 0;
		int y = 0;

		afficherPartie(&echiquier, t.v);
		printf("Trop facile, j'ai placé %d reines ! Cliquez pour la suite.\n", n);
		getMouse(&x, &y);
	}
	return gagne;
}
