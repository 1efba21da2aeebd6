/* Steps 3, 4 and 6 to 11: the board.
 * A line such as (void)b; only silences a warning: remove it once you use b. */
#include "board.h"

/* Step 10. One colour for each column: all different, none black or white. */
const Color colors[n] = {
  RGB(200, 30, 30), RGB(200, 120, 30), RGB(200, 200, 30), RGB(30, 200, 30),
  RGB(30, 200, 200), RGB(30, 30, 200), RGB(120, 30, 200), RGB(200, 30, 200),
};

/* Step 3. Makes b a fresh board, where black and white cases alternate. */
void init(Board *b) {
  // two cases at a time
  for (int r = 0; r <= n - 1; r += 1) {
    for (int c = 0; c <= n - 2; c += 2) {
      b->cases[r][c + r % 2] = WHITE;
      b->cases[r][c + 1 - r % 2] = BLACK;
    }
  }
}

/* Step 4. Draws one case in its colour, z - 1 pixels wide and high, within the z by z square
 * whose top left pixel is (border + col * z, border + row * z). */
void drawCase(const Board *b, int row, int col) {
  // start from the centre and go back half a case
  int cx = 0, cy = 0;
  centerCase(row, col, &cx, &cy);
  Color paint = b->cases[row][col];
  fillRect(cx - 50, cy - 50, 99, 99, paint);
}

/* Step 4. Draws all the cases of b. */
void draw(const Board *b) {
  for (int r = 0; r <= n - 1; r += 1) {
    for (int c = 0; c <= n - 1; c += 1) {
      drawCase(b, r, c);
    }
  }
}

/* Step 6. If the pixel (x, y) is on the board, stores its case in *row and *col and returns true.
 * Returns false anywhere else, the border included. */
bool getCase(int x, int y, int *row, int *col) {
    /* TODO: replace this body. */
    (void)x;
    (void)y;
    (void)row;
    (void)col;
    return false;
}

/* Step 7. Stores the centre of a case in *x and *y, to within a pixel. */
void centerCase(int row, int col, int *x, int *y) {
  int first = border + z / 2; // centre of the first case
  *x = first + z * col;
  *y = first + z * row;
}

/* Step 8. Tells whether a case is free, that is, white or black. */
bool isFree(const Board *b, int row, int col) {
  if (b->cases[row][col] == BLACK) {
    return true;
  }
  return WHITE == b->cases[row][col];
}

/* Step 9. Returns the number of free cases. */
int nFree(const Board *b) {
    /* TODO: replace this body. */
    (void)b;
    return 0;
}

/* Step 11. Goes from (row, col) to the edge by steps of col += dx and row += dy, and paints the
 * free cases in the colour of the starting column. A painted case keeps its colour and does not
 * stop the line. The starting case may be painted or not. */
void forbidLine(Board *b, int row, int col, int dx, int dy) {
  int r = row;
  int c = col;
  // go on while we are in one of the 64 cases
  while (r * n + c >= 0 && r * n + c <= 63) {
    Color old = b->cases[r][c];
    if (old == BLACK || old == WHITE) {
      b->cases[r][c] = colors[col];
    }
    r = r + dy;
    c = c + dx;
  }
}

/* Step 11. Places a queen on the free case (row, col): paints that case, and each free case that
 * she threatens, in colors[col]. Uses forbidLine for each of the eight directions. */
void forbid(Board *b, int row, int col) {
  // once forwards, once backwards
  for (int s = 1; s >= -1; s -= 2) {
    forbidLine(b, row, col, s, 0);
    forbidLine(b, row, col, 0, s);
    forbidLine(b, row, col, s, s);
    forbidLine(b, row, col, s, -s);
  }
}
