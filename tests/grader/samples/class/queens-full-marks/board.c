#include "board.h"

const Color colors[n] = {RED, GREEN, BLUE, YELLOW, CYAN, MAGENTA, RGB(255, 140, 0), RGB(120, 70, 20)};

// First pixel of a row or of a column.
static int edge(int index) {
    return index * z + border;
}

// Whether a row or a column exists.
static bool exists(int index) {
    return (unsigned)index < n;
}

// Each case is the opposite of the one before, except at the start of a row.
void init(Board *b) {
    Color next = BLACK;
    for (int place = 0; place < n * n; place++) {
        if (place % n != 0) {
            next ^= WHITE;
        }
        b->cases[place / n][place % n] = next;
    }
}

// The gap is at the top left.
void drawCase(const Board *b, int row, int col) {
    const int width = z - 1;
    fillRect(edge(col) + 1, edge(row) + 1, width, width, b->cases[row][col]);
}

// All the cases, numbered in reading order.
void draw(const Board *b) {
    for (int place = 0; place < n * n; place++) {
        drawCase(b, place / n, place % n);
    }
}

// The row or column that holds a coordinate, or -1.
static int locate(int pixel) {
    for (int index = 0; exists(index); index++) {
        if (edge(index) <= pixel && pixel < edge(index + 1)) {
            return index;
        }
    }
    return -1;
}

// Both coordinates must fall on the board.
bool getCase(int x, int y, int *row, int *col) {
    *col = locate(x);
    *row = locate(y);
    return exists(*row) && exists(*col);
}

// Halfway between two edges.
void centerCase(int row, int col, int *x, int *y) {
    *x = (edge(col) + edge(col + 1)) / 2;
    *y = (edge(row) + edge(row + 1)) / 2;
}

// A queen is a black disk.
void drawQueen(int row, int col) {
    int centre[2];
    centerCase(row, col, &centre[0], &centre[1]);
    fillCircle(centre[0], centre[1], 35, BLACK);
}

// Only the two starting colours are free.
bool isFree(const Board *b, int row, int col) {
    switch (b->cases[row][col]) {
    case BLACK:
    case WHITE:
        return true;
    default:
        return false;
    }
}

// Start from all the cases and take away the painted ones.
int nFree(const Board *b) {
    int left = n * n;
    for (int place = 0; place < n * n; place++) {
        left -= !isFree(b, place / n, place % n);
    }
    return left;
}

// far is the distance from the queen.
void forbidLine(Board *b, int row, int col, int dx, int dy) {
    for (int far = 1; exists(row + far * dy) && exists(col + far * dx); far++) {
        if (isFree(b, row + far * dy, col + far * dx)) {
            b->cases[row + far * dy][col + far * dx] = colors[col];
        }
    }
}

// A straight line and a diagonal, turned by a quarter four times.
void forbid(Board *b, int row, int col) {
    int dx = 1, dy = 0;
    b->cases[row][col] = colors[col];
    for (int quarter = 0; quarter < 4; quarter++) {
        forbidLine(b, row, col, dx, dy);
        forbidLine(b, row, col, dx - dy, dx + dy);
        const int turned = -dy;
        dy = dx;
        dx = turned;
    }
}
