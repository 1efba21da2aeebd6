#include <stdio.h>
#include <stdlib.h>
#include "nim.h"
#include "outils.h"

// Réserve un tableau d'entiers, à libérer avec free
int *allouerTableau(int taille)
{
	int *tableau = (int *) malloc(taille * sizeof(int));

	if (tableau == NULL && taille > 0)
	{
		printf("Plus de mémoire !\n");
		exit(1);
	}
	return tableau;
}

// Lit un entier au clavier, et redemande si on tape autre chose
int lireEntier(void)
{
	int valeur = 0;
	int lu = FAUX;

	while (lu == FAUX)
	{
		int retour = scanf("%d", &valeur);

		if (retour == 1)
		{
			lu = VRAI;
		}
		else if (retour == EOF || scanf("%*s") == EOF)
		{
			printf("\nFin de la saisie.\n");
			exit(0);
		}
		else
		{
			printf("Ce n'est pas un nombre, recommencez : ");
		}
	}
	return valeur;
}

// Affiche l'état du jeu sur une ligne
void afficherTas(const int *tas, int nbTas)
{
	printf("\nVoici les %d tas (HEAPS) : ", nbTas);
	displayArray(tas, nbTas);
	printf("\n");
}

// Demande un tas puis un nombre de jetons, et joue le coup
void coupHumain(int *tas, int nbTas, int joueur)
{
	int numero = 0;
	int jetons = 0;
	int valide = FAUX;

	printf("À toi de jouer, Player %d !\n", joueur);
	while (valide == FAUX)
	{
		printf("Dans quel tas ? ");
		numero = inputBetweenBounds(0, nbTas - 1);
		if (tas[numero] > 0)
		{
			valide = VRAI;
		}
		else
		{
			printf("Le tas %d est vide.\n", numero);
		}
	}
	printf("Combien de jetons ? ");
	jetons = inputBetweenBounds(1, tas[numero]);
	tas[numero] = tas[numero] - jetons;
	printf("[debug] il reste %d jetons dans le tas %d\n", tas[numero], numero);
}

// Renvoie la somme de Nim de tous les tas, en décimal
int sommeDesTas(const int *tas, int nbTas)
{
	int *somme = decInBinary(0);
	int resultat = 0;
	int i = 0;

	while (i < nbTas)
	{
		int *binaire = decInBinary(tas[i]);
		int *suivante = sumNim(somme, binaire);

		free(binaire);
		free(somme);
		somme = suivante;
		i++;
	}
	resultat = binToDecimal(somme);
	free(somme);
	return resultat;
}
