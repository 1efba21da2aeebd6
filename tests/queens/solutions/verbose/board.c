#include <stdio.h>
#include "board.h"
#include "outils.h"

#define ORANGE RGB(255, 140, 0)
#define VIOLET RGB(130, 60, 200)
#define NB_DIRECTIONS 8

const Color colors[n] = {ORANGE, CYAN, VIOLET, GREEN, MAGENTA, YELLOW, BLUE, RED};

// Remplit le damier, avec une case noire en haut à gauche
void init(Board *b)
{
	int ligne = 0;

	while (ligne < n)
	{
		int colonne = 0;

		while (colonne < n)
		{
			if ((ligne + colonne) % 2 == 0)
			{
				b->cases[ligne][colonne] = BLACK;
			}
			else
			{
				b->cases[ligne][colonne] = WHITE;
			}
			colonne++;
		}
		ligne++;
	}
}

// Le pixel de séparation est en haut et à gauche
void drawCase(const Board *b, int row, int col)
{
	int x = border + col * z + 1;
	int y = border + row * z + 1;

	fillRect(x, y, z - 1, z - 1, b->cases[row][col]);
}

// Dessine les cases une par une
void draw(const Board *b)
{
	int i = 0;

	while (i < n * n)
	{
		drawCase(b, i / n, i % n);
		i++;
	}
}

// Trouve la case qui est sous un pixel
bool getCase(int x, int y, int *row, int *col)
{
	bool dedans = false;

	*row = -1;
	*col = -1;
	// Attention : la division d'un petit nombre négatif donnerait 0
	if (x >= border && y >= border)
	{
		*row = (y - border) / z;
		*col = (x - border) / z;
		dedans = estSurEchiquier(*row, *col);
	}
	printf("[debug] pixel (%d, %d) -> case (%d, %d)\n", x, y, *row, *col);
	return dedans;
}

// Donne le milieu d'une case, en pixels
void centerCase(int row, int col, int *x, int *y)
{
	*x = border + col * z + z / 2;
	*y = border + row * z + z / 2;
}

// Une case est libre tant qu'elle est noire ou blanche
bool isFree(const Board *b, int row, int col)
{
	bool libre = false;

	if (b->cases[row][col] == BLACK || b->cases[row][col] == WHITE)
	{
		libre = true;
	}
	return libre;
}

// Compte les cases libres
int nFree(const Board *b)
{
	int compteur = 0;
	int i = 0;

	while (i < n * n)
	{
		if (isFree(b, i / n, i % n))
		{
			compteur++;
		}
		i++;
	}
	return compteur;
}

// Peint une direction jusqu'au bord, sans toucher à la case de départ
void forbidLine(Board *b, int row, int col, int dx, int dy)
{
	int ligne = row + dy;
	int colonne = col + dx;

	while (estSurEchiquier(ligne, colonne))
	{
		if (isFree(b, ligne, colonne))
		{
			b->cases[ligne][colonne] = colors[col];
		}
		ligne = ligne + dy;
		colonne = colonne + dx;
	}
}

// Pose une reine : les huit directions, puis sa propre case
void forbid(Board *b, int row, int col)
{
	int dx[NB_DIRECTIONS] = {0, 1, 1, 1, 0, -1, -1, -1};
	int dy[NB_DIRECTIONS] = {-1, -1, 0, 1, 1, 1, 0, -1};
	int i = 0;

	while (i < NB_DIRECTIONS)
	{
		forbidLine(b, row, col, dx[i], dy[i]);
		i++;
	}
	b->cases[row][col] = colors[col];
}
