#pragma once

#include "constants.h"
#include "graphics.h"

#include <stdbool.h>

typedef struct Board {
  uint64_t queens; // bit row * n + col; kept by init and step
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

bool step(Board *b, int row, int col);
void show(const Board *b, const char *caption);
