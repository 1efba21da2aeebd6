#include <stdio.h>
#include "square_root.h"

#define PREMIER_TERME 1.0

// Calcule les termes de la suite jusqu'à ce que deux termes soient assez proches
double squareRoot(int a, double epsilon)
{
	double ancien = PREMIER_TERME;
	double nouveau = PREMIER_TERME;
	int fini = 0;

	if (a <= 0)
	{
		fprintf(stderr, "ERREUR : le nombre doit être strictement positif\n");
		return 1;
	}
	while (fini == 0)
	{
		ancien = nouveau;
		nouveau = 0.5 * (ancien + a / ancien);
		printf("[debug] terme suivant = %f\n", nouveau);
		if (nouveau - ancien <= epsilon && ancien - nouveau <= epsilon)
		{
			fini = 1;
		}
	}
	// Le sujet accepte aussi l'avant-dernier terme
	return ancien;
}
