/* Exercise 3: Nim between two people at one keyboard. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 3, MAX_TOKENS = 20 };

/* Asks for a heap until the player names one that has tokens. */
static int askHeap(const int *heaps) {
    int heap = inputBetweenBounds(0, N - 1);
    while (heaps[heap] == 0) {
        printf("That heap is empty. Which heap ?\n");
        heap = inputBetweenBounds(0, N - 1);
    }
    return heap;
}

/* Asks how many tokens to take until the answer is from 1 to available. */
static int askCount(int available) {
    while (true) {
        printf("How many tokens ?\n");
        int count = readInteger();
        if (count < 1) {
            printf("You must take at least one token. ");
        } else if (count > available) {
            printf("You cannot retrieve more tokens than there are in the heap. ");
        } else {
            return count;
        }
    }
}

/* Shows the heaps, then reads and makes the player's move. */
static void playTurn(int *heaps, int player) {
    printf("Number of tokens in the heaps : ");
    displayArray(heaps, N);
    printf("Player%d, which heap ?\n", player);
    int heap = askHeap(heaps);
    heaps[heap] -= askCount(heaps[heap]);
}

/* The players take turns, and the one who leaves nothing is the winner. */
int main(void) {
    printf("Nim: take the last token to win. The first heap is number 0.\n");
    int *heaps = generateArrayInit(N, MAX_TOKENS);
    int player = 1;
    playTurn(heaps, player);
    while (!over(heaps, N)) {
        player = player == 1 ? 2 : 1;
        playTurn(heaps, player);
    }
    printf("Player%d wins\n", player);
    free(heaps);
    return EXIT_SUCCESS;
}
