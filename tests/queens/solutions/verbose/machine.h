#ifndef MACHINE_H
#define MACHINE_H

#include "board.h"

// Un tableau dans une structure, pour qu'il soit copié à chaque appel
typedef struct
{
	int v[n];
} tab;

void permute(tab t, tab u, int k);
bool check(tab t);

#endif
