// Fonctions utilisées par plusieurs fichiers
#ifndef OUTILS_H
#define OUTILS_H

#include "board.h"

#define PAS_DE_REINE (-1)
#define RAYON_REINE 18
#define LIGNE_TEXTE 15

bool estSurEchiquier(int ligne, int colonne);
void afficherPartie(const Board *b, const int colonnes[]);

#endif
