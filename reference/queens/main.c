#include "board.h"
#include "machine.h"

#include <stdio.h>

/* The side of the window, and the baselines of text in the top and bottom borders. */
enum { side = n * z + 2 * border, topLine = border - 5, bottomLine = side - 5 };

typedef struct Queen {
    int row;
    int col;
} Queen;

int play(void);

/* Takes clicks until one lands on a free case, and returns a queen for that case. */
static Queen askQueen(const Board *b) {
    Queen queen;
    int x;
    int y;
    do {
        getMouse(&x, &y);
    } while (!getCase(x, y, &queen.row, &queen.col) || !isFree(b, queen.row, queen.col));
    return queen;
}

/* Puts a black disk on the case of each queen. */
static void drawQueens(const Queen *queens, int count) {
    for (int i = 0; i < count; i++) {
        int x;
        int y;
        centerCase(queens[i].row, queens[i].col, &x, &y);
        fillCircle(x, y, z / 3, BLACK);
    }
}

/* Announces the result on the console, and in the window above the last column. */
static void showScore(int score) {
    char text[32];
    snprintf(text, sizeof text, "Score: %d", score);
    puts(text);
    drawString(side - border - z, topLine, text, BLACK);
}

/* Drawing the board wipes out the disks, so the queens are remembered and drawn again. */
int play(void) {
    Board b;
    init(&b);
    clearWindow();
    draw(&b);
    drawString(border, topLine, "Click on a white or black case to place a queen.", BLACK);

    Queen queens[n];
    int count = 0;
    while (nFree(&b) > 0) {
        queens[count] = askQueen(&b);
        forbid(&b, queens[count].row, queens[count].col);
        count++;
        draw(&b);
        drawQueens(queens, count);
    }
    showScore(count);
    return count;
}

/* Opens the window on an empty board, and waits until the user is ready. */
static void welcome(void) {
    openWindow(side, side, "Queens");
    Board b;
    init(&b);
    draw(&b);
    drawString(border, topLine, "How many queens can you place? Click to start.", BLACK);
    click();
}

/* Has the machine try every order of the columns, starting with no queen placed. */
static void search(void) {
    tab placed = {0};
    tab remaining;
    for (int col = 0; col < n; col++) {
        remaining.v[col] = col;
    }
    permute(placed, remaining, 0);
}

/* The user plays first, then the machine shows what it can do, all in the same window. */
int main(void) {
    welcome();
    play();
    drawString(border, bottomLine, "Click to see the machine play.", BLACK);
    click();
    search();
    drawString(border, bottomLine, "That was the last one. Click to quit.", BLACK);
    endGraphics();
    return 0;
}
