#include <stdio.h>
#include <stdlib.h>
#include "nim.h"
#include "outils.h"

// Redemande tant que le nombre n'est pas entre les bornes
int inputBetweenBounds(int bMin, int bMax)
{
	int valeur = 0;
	int correct = FAUX;

	while (correct == FAUX)
	{
		printf("Entrez un nombre entre %d et %d : ", bMin, bMax);
		valeur = lireEntier();
		if (valeur >= bMin && valeur <= bMax)
		{
			correct = VRAI;
		}
		else
		{
			printf("%d ne convient pas.\n", valeur);
		}
	}
	return valeur;
}

// Affiche les valeurs sans aller à la ligne
void displayArray(const int *t, int n)
{
	int i = 0;

	while (i < n)
	{
		printf("%d ", t[i]);
		i++;
	}
}

// Tire les tas au hasard (srand est appelé une seule fois, dans le main)
int *generateArrayInit(int k, int nbMax)
{
	int *tableau = allouerTableau(k);
	int i = 0;

	while (i < k)
	{
		tableau[i] = rand() % nbMax + 1;
		printf("[debug] tirage %d -> %d\n", i, tableau[i]);
		i++;
	}
	return tableau;
}

// On s'arrête dès qu'on trouve un tas non vide
bool over(const int *tab, int n)
{
	bool toutVide = true;
	int i = 0;

	while (toutVide == true && i < n)
	{
		if (tab[i] != 0)
		{
			toutVide = false;
		}
		i++;
	}
	return toutVide;
}
