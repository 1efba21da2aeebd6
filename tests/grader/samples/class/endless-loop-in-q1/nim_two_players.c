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
int main(void)
{
    int *gameState = generateArrayInit(N, 12);
    bool firstPlays = true;
    while (over(gameState, N) == false)
    {
        printf("The heaps are");
        displayArray(gameState, N);
        printf("It is the turn of %s. Heap number?\n", firstPlays ? "Player1" : "Player2");
        int heapNumber;
        do
        {
            heapNumber = inputBetweenBounds(0, N - 1);
        } while (gameState[heapNumber] == 0);
        printf("Number of tokens?\n");
        int tokenCount = inputBetweenBounds(1, gameState[heapNumber]);
        gameState[heapNumber] = gameState[heapNumber] - tokenCount;
        firstPlays = !firstPlays;
    }
    free(gameState);
    if (firstPlays == true)
    {
        printf("Player2 wins\n");
    }
    else
    {
        printf("Player1 wins\n");
    }
    return EXIT_SUCCESS;
}
