/* The chessboard: its colours, its picture, and the cases that queens threaten. */
#pragma once

#include "constants.h"
#include "graphics.h"

#include <stdbool.h>

/* cases[row][col] is white or black while free, and takes a queen's colour once threatened. */
typedef struct Board {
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
