// Fonctions utilisées par plusieurs fichiers du jeu de Nim
#ifndef OUTILS_H
#define OUTILS_H

#define VRAI 1
#define FAUX 0

int *allouerTableau(int taille);
int lireEntier(void);
void afficherTas(const int *tas, int nbTas);
void coupHumain(int *tas, int nbTas, int joueur);
int sommeDesTas(const int *tas, int nbTas);

#endif
