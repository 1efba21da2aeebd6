#include "outils.h"

// Dit si la case existe
bool estSurEchiquier(int ligne, int colonne)
{
	return ligne >= 0 && ligne < n && colonne >= 0 && colonne < n;
}

// Redessine tout : colonnes[i] est la colonne de la reine de la ligne i, ou PAS_DE_REINE
void afficherPartie(const Board *b, const int colonnes[])
{
	int ligne = 0;
	int x = 0;
	int y = 0;

	clearWindow();
	draw(b);
	while (ligne < n)
	{
		if (colonnes[ligne] != PAS_DE_REINE)
		{
			centerCase(ligne, colonnes[ligne], &x, &y);
			fillCircle(x, y, RAYON_REINE, BLACK);
		}
		ligne++;
	}
}
