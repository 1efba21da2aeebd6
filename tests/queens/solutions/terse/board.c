#include "board.h"

#include <assert.h>

const Color colors[n] = {0xE6194B, 0xF58231, 0xFFE119, 0x3CB44B, 0x42D4F4, 0x4363D8, 0x911EB4, 0xF032E6};

// A negative number wraps to a huge one, so one test per axis is enough.
static bool inside(unsigned row, unsigned col) {
  return row < n && col < n;
}

// Parity picks the colour, black first.
void init(Board *b) {
  b->queens = 0;
  for (int i = n * n; i--;)
    b->cases[i / n][i % n] = WHITE * ((i / n ^ i % n) & 1);
}

// Line by line, with the gap at the top and on the left.
void drawCase(const Board *b, int row, int col) {
  for (int y = z; --y;)
    fillRect(border + col * z + 1, border + row * z + y, z - 1, 1, col[row[b->cases]]);
}

// Column by column, from the far corner.
void draw(const Board *b) {
  for (int i = n * n; i--;)
    drawCase(b, i % n, i / n);
}

// Unsigned arithmetic throws the top and left margins far away.
bool getCase(int x, int y, int *row, int *col) {
  *row = (int)(((unsigned)y - border) / z);
  *col = (int)(((unsigned)x - border) / z);
  return inside(*row, *col);
}

// An odd number of half cases.
void centerCase(int row, int col, int *x, int *y) {
  *x = border + ((col << 1 | 1) * z >> 1);
  *y = border + ((row << 1 | 1) * z >> 1);
}

// Black is no bit at all, white is all of them.
bool isFree(const Board *b, int row, int col) {
  Color c = *(b->cases[row] + col);
  return !c || !(c ^ WHITE);
}

// Free cases from the i-th onwards.
static int advance(const Board *b, int i) {
  return i < n * n ? isFree(b, i / n, i % n) + advance(b, i + 1) : 0;
}

// Count from the first case.
int nFree(const Board *b) {
  return advance(b, 0);
}

// Run to the edge, and paint on the way back.
static void ray(Board *b, int row, int col, int dx, int dy, Color ink) {
  if (!inside(row, col))
    return;
  ray(b, row + dy, col + dx, dx, dy, ink);
  if (isFree(b, row, col))
    b->cases[row][col] = ink;
}

// The starting case is left alone; a null direction goes nowhere.
void forbidLine(Board *b, int row, int col, int dx, int dy) {
  if (dx | dy)
    ray(b, row + dy, col + dx, dx, dy, *(colors + col));
}

// Directions are two digits in base 3; the middle one is the queen herself.
void forbid(Board *b, int row, int col) {
  assert(isFree(b, row, col));
  for (int d = 9; d--;)
    if (d ^ 4)
      forbidLine(b, row, col, d % 3 - 1, d / 3 - 1);
  b->cases[row][col] = colors[col];
}

// Place a queen if the case allows it, and say whether it did.
bool step(Board *b, int row, int col) {
  if (!isFree(b, row, col))
    return false;
  forbid(b, row, col);
  b->queens |= 1ULL << (row * n + col);
  return true;
}
