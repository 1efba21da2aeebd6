#include "machine.h"

#include <stdio.h>

// Only the cases that change are drawn again, so earlier disks stay.
int play(void) {
    Board now;
    int placed = 0;
    init(&now);
    draw(&now);
    do {
        int mouseX, mouseY, row, col;
        getMouse(&mouseX, &mouseY);
        if (!getCase(mouseX, mouseY, &row, &col) || !isFree(&now, row, col)) {
            continue;
        }
        const Board earlier = now;
        forbid(&now, row, col);
        for (int place = 0; place < n * n; place++) {
            if (isFree(&earlier, place / n, place % n)) {
                drawCase(&now, place / n, place % n);
            }
        }
        drawQueen(row, col);
        placed += 1;
    } while (nFree(&now) != 0);
    printf("Score: %d\n", placed);
    return placed;
}

// The player goes first, then the machine.
int main(void) {
    const int pixels = border + n * z + border;
    const tab columns = {{0, 1, 2, 3, 4, 5, 6, 7}};
    Board empty;
    openWindow(pixels, pixels, "Eight queens");
    init(&empty);
    draw(&empty);
    play();
    click();
    permute(columns, columns, 0);
    endGraphics();
    return 0;
}
