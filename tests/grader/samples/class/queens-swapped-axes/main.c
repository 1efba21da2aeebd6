/* Steps 5, 12, 13 and the end of step 17: the game, and the program that runs it. */
#include "board.h"
#include "machine.h"

#include <stdio.h>

int play(void);

/* Step 12. In the open window, shows a fresh board and takes clicks until no case is free.
 * A click on a free case places a queen; any other click changes nothing. After each queen, the
 * board shows the threatened cases, and every queen so far as a black disk.
 * Step 13. Writes "Score: K", where K is the number of queens, and returns K. */
int play(void)
{
	Board plateau;
	int px[n], py[n], reines = 0, i, j; /* centres des reines posées */
	init(&plateau);
	for (;;) {
		draw(&plateau);
		for (int r = 0; r != reines; ++r)
			fillCircle(px[r], py[r], z / 4, BLACK);
		if (!nFree(&plateau))
			break;
		getMouse(px + reines, py + reines);
		if (getCase(px[reines], py[reines], &i, &j) && isFree(&plateau, i, j)) {
			centerCase(i, j, px + reines, py + reines);
			forbid(&plateau, i, j);
			++reines;
		}
	}
	printf("score : %i\n", reines);
	return reines;
}

/* Step 5. Opens a window of side n * z + 2 * border, and shows a fresh board.
 * Step 17. Then runs play, and after it the machine's search. */
int main(void)
{
	/* pas eu le temps de faire la machine */
	openWindow(2 * border + z * n, 2 * border + z * n, "Reines");
	Board plateau;
	init(&plateau);
	draw(&plateau);
	play();
	endGraphics();
}
