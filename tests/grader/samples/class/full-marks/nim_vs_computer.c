/* Exercise 3, question 10 (bonus): a person plays Nim against the computer. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* The number of heaps. Any value from 2 to 10 will do. */
enum { N = 3 };

// Tries every move, and keeps one that leaves the person in an unfavorable state.
static void answer(int *piles) {
    int fallback = 0;
    for (int pile = 0; pile < N; pile++) {
        int before = piles[pile];
        while (piles[pile] > 0) {
            fallback = pile;
            piles[pile] -= 1;
            if (!favorableState(piles, N)) {
                printf("I play in pile %d.\n", pile);
                return;
            }
        }
        piles[pile] = before;
    }
    piles[fallback] -= 1; // no good move, so play for time
    printf("I play in pile %d.\n", fallback);
}

/* Plays one game on N heaps from generateArrayInit, of at most 15 tokens each.
 * The person is Player1 and starts, with the dialogue of question 5. The computer follows
 * the strategy in the subject. Ends by naming the winner. */
int main(void) {
    int *piles = generateArrayInit(N, 15);
    int moves = 0;
    for (; !over(piles, N); moves++) {
        int chosen = -1;
        if (moves % 2 == 1) {
            answer(piles);
            continue;
        }
        fputs("Tokens left in the heaps: ", stdout);
        displayArray(piles, N);
        while (chosen < 0 || piles[chosen] < 1) {
            puts("Player1, pick a pile that still has tokens");
            chosen = inputBetweenBounds(0, N - 1);
        }
        puts("Take how many?");
        piles[chosen] -= inputBetweenBounds(1, piles[chosen]);
    }
    puts(moves % 2 == 1 ? "Player1 wins!" : "Computer wins!");
    free(piles);
    return 0;
}
