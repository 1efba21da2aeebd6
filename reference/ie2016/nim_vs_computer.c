/* Exercise 3: Nim against a computer that never lets a won game go. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 3, MAX_TOKENS = 15 };

/* Prints the state of the game on one line. */
static void showHeaps(const int *heaps) {
    printf("Number of tokens in the heaps : ");
    displayArray(heaps, N);
}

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

/* Reads and makes the move of the person at the keyboard. */
static void humanTurn(int *heaps) {
    showHeaps(heaps);
    printf("Player1, which heap ?\n");
    int heap = askHeap(heaps);
    heaps[heap] -= askCount(heaps[heap]);
}

/* Returns the Nim sum of all the heaps. In C, ^ is the XOR of two ints. */
static int nimSumOf(const int *heaps) {
    int sum = 0;
    for (int i = 0; i < N; i++) {
        sum ^= heaps[i];
    }
    return sum;
}

/* Returns how many tokens the strategy would leave in a heap of this size. */
static int tokensToLeave(int size, int sum) {
    return sum == 0 ? size - 1 : size ^ sum;
}

/* Plays in the first heap where the strategy gives a legal move. There always is one. */
static void computerTurn(int *heaps) {
    showHeaps(heaps);
    int sum = nimSumOf(heaps);
    int heap = 0;
    while (heaps[heap] == 0 || tokensToLeave(heaps[heap], sum) > heaps[heap]) {
        heap++;
    }
    int count = heaps[heap] - tokensToLeave(heaps[heap], sum);
    printf("Computer takes %d from heap %d\n", count, heap);
    heaps[heap] -= count;
}

/* Lets both sides move in turn, and returns the name of the one who takes the last token. */
static const char *playGame(int *heaps) {
    while (true) {
        humanTurn(heaps);
        if (over(heaps, N)) {
            return "Player1";
        }
        computerTurn(heaps);
        if (over(heaps, N)) {
            return "Computer";
        }
    }
}

/* Deals the heaps, runs one game and names its winner. */
int main(void) {
    printf("Nim: take the last token to win. The first heap is number 0.\n");
    int *heaps = generateArrayInit(N, MAX_TOKENS);
    printf("%s wins\n", playGame(heaps));
    free(heaps);
    return EXIT_SUCCESS;
}
