#include "board.h"

// A black disk, made of the widest strips that fit.
static void disk(int x, int y, int r) {
  for (int dy = -r; dy <= r; dy++) {
    int dx = r;
    while (dx * dx + dy * dy > r * r)
      dx--;
    fillRect(x - dx, y + dy, dx << 1 | 1, 1, BLACK);
  }
}

// Repaint everything: cases, one disk per set bit, and the caption if any.
void show(const Board *b, const char *caption) {
  clearWindow();
  draw(b);
  for (uint64_t q = b->queens; q; q &= q - 1) {
    int i = __builtin_ctzll(q), x, y;
    centerCase(i / n, i % n, &x, &y);
    disk(x, y, z / 6);
  }
  if (caption)
    drawString(border, 15, caption, BLUE);
}
