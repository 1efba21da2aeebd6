/* Exercise 3, question 5: two people play Nim. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* The number of heaps. Any value from 2 to 10 will do. */
enum { N = 3 };

/* Plays one game on N heaps from generateArrayInit, of at most 20 tokens each.
 * Player1 starts. Before each move, shows the heaps and whose turn it is, then reads a heap
 * and a count, and asks again for whichever is wrong. Ends by naming the winner.
 * The subject says which words to print. */
int main(void) {
    int *piles = generateArrayInit(N, 20);
    int moves = 0;
    for (; !over(piles, N); moves++) {
        int chosen = -1;
        fputs("Tokens left in the heaps: ", stdout);
        displayArray(piles, N);
        while (chosen < 0 || piles[chosen] < 1) {
            printf("Player%d, pick a pile that still has tokens\n", moves % 2 + 1);
            chosen = inputBetweenBounds(0, N - 1);
        }
        puts("Take how many?");
        piles[chosen] -= inputBetweenBounds(1, piles[chosen]);
    }
    // After an odd number of moves, the last one was the first player's.
    printf("Player%d wins!\n", 2 - moves % 2);
    free(piles);
    return 0;
}
