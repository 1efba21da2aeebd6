#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include "constants.h"
#include "graphics.h"

// L'échiquier : cases[ligne][colonne]
typedef struct
{
	Color cases[n][n];
} Board;

extern const Color colors[n];

void init(Board *b);
void drawCase(const Board *b, int row, int col);
void draw(const Board *b);
bool getCase(int x, int y, int *row, int *col);
void centerCase(int row, int col, int *x, int *y);
bool isFree(const Board *b, int row, int col);
int nFree(const Board *b);
void forbidLine(Board *b, int row, int col, int dx, int dy);
void forbid(Board *b, int row, int col);

#endif
