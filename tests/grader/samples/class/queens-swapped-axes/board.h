/* The board, and what board.c defines. */
#pragma once

#include "constants.h"
#include "graphics.h"

#include <stdbool.h>

/* Step 2. A board has a field named cases: n by n colours, indexed [row][col]. */
typedef struct Board {
	Color cases[n][n]; /* ligne, puis colonne */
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
