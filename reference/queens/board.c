#include "board.h"

/* Soft tones, light enough for a black queen to stand out on each. */
const Color colors[n] = {
    0xE76F6F, /* coral */
    0xF4A259, /* orange */
    0xF2D864, /* yellow */
    0x8FCB72, /* green */
    0x4DBFB0, /* teal */
    0x64A4E8, /* blue */
    0x9C88E0, /* violet */
    0xEE9BC8, /* pink */
};

/* From a case to its neighbour, row + col goes from even to odd or back. */
void init(Board *b) {
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            b->cases[row][col] = (row + col) % 2 == 0 ? WHITE : BLACK;
        }
    }
}

/* Leaves the last row and column of pixels unpainted, which makes the grid lines. */
void drawCase(const Board *b, int row, int col) {
    fillRect(border + col * z, border + row * z, z - 1, z - 1, b->cases[row][col]);
}

/* Goes through the board one row after the other. */
void draw(const Board *b) {
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            drawCase(b, row, col);
        }
    }
}

/* Checks the pixel before dividing: division rounds towards 0, so -5 / z would give case 0. */
bool getCase(int x, int y, int *row, int *col) {
    if (x < border || x >= border + n * z || y < border || y >= border + n * z) {
        return false;
    }
    *row = (y - border) / z;
    *col = (x - border) / z;
    return true;
}

/* The middle lies half a case beyond the top left corner. */
void centerCase(int row, int col, int *x, int *y) {
    *x = border + col * z + z / 2;
    *y = border + row * z + z / 2;
}

/* No queen paints in white or black, so those two colours mean that none reaches the case. */
bool isFree(const Board *b, int row, int col) {
    return b->cases[row][col] == WHITE || b->cases[row][col] == BLACK;
}

/* Counts the cases where a queen could still go. */
int nFree(const Board *b) {
    int count = 0;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            if (isFree(b, row, col)) {
                count++;
            }
        }
    }
    return count;
}

/* Picks the colour before col moves, then walks from the queen's own case to the edge. */
void forbidLine(Board *b, int row, int col, int dx, int dy) {
    Color color = colors[col];
    while (row >= 0 && row < n && col >= 0 && col < n) {
        if (isFree(b, row, col)) {
            b->cases[row][col] = color;
        }
        row += dy;
        col += dx;
    }
}

/* The eight directions are all the pairs of -1, 0 and 1, but for (0, 0), which goes nowhere. */
void forbid(Board *b, int row, int col) {
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (dx != 0 || dy != 0) {
                forbidLine(b, row, col, dx, dy);
            }
        }
    }
}
