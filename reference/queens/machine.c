#include "machine.h"

/* Tries each remaining value in place k. Once k reaches n, none remains and t is complete. */
void permute(tab t, tab u, int k) {
    if (k == n) {
        check(t);
    }
    for (int i = 0; i < n - k; i++) {
        t.v[k] = u.v[i];
        /* The last remaining value fills the hole left by the one just placed. */
        tab rest = u;
        rest.v[i] = u.v[n - k - 1];
        permute(t, rest, k + 1);
    }
}

/* Displays a winning board until the user clicks. */
static void showSolution(const Board *b, tab t) {
    clearWindow();
    draw(b);
    for (int row = 0; row < n; row++) {
        int x;
        int y;
        centerCase(row, t.v[row], &x, &y);
        fillCircle(x, y, z / 3, BLACK);
    }
    drawString(border, border - 5, "A queen in every row. Too easy! Click to go on.", BLACK);
    click();
}

/* Places the queens row by row, and gives up at the first one that lands on a painted case. */
bool check(tab t) {
    Board b;
    init(&b);
    for (int row = 0; row < n; row++) {
        if (!isFree(&b, row, t.v[row])) {
            return false;
        }
        forbid(&b, row, t.v[row]);
    }
    showSolution(&b, t);
    return true;
}
