/* Steps 5, 12, 13 and the end of step 17: the game, and the program that runs it. */
#include "board.h"
#include "machine.h"

#include <stdio.h>

int play(void);

/* Step 12. In the open window, shows a fresh board and takes clicks until no case is free.
 * A click on a free case places a queen; any other click changes nothing. After each queen, the
 * board shows the threatened cases, and every queen so far as a black disk.
 * Step 13. Writes "Score: K", where K is the number of queens, and returns K. */
int play(void) {
    /* TODO: replace this body. */
    return 0;
}

/* Step 5. Opens a window of side n * z + 2 * border, and shows a fresh board.
 * Step 17. Then runs play, and after it the machine's search. */
int main(void) {
    /* TODO: replace this body. */
    return 0;
}
