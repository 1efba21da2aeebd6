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
    /* TODO: replace this body. */
    return EXIT_FAILURE;
}
