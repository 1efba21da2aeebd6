/* Exercise 3, question 9: a program that tests favorableState. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Reads no input. Returns 0 if favorableState passes all your checks, and another value if not.
 * It must accept a right favorableState, and reject one that is always true, is always false,
 * ignores the last heap, or adds the heaps instead of taking their Nim sum. */
int main(void) {
    struct {
        int piles[4];
        int size;
        bool wanted;
    } examples[] = {
        {{6, 6}, 2, false}, {{6, 6, 1}, 3, true}, {{3, 5, 6}, 3, false}, {{8, 4, 2, 1}, 4, true},
    };
    int mistakes = 0;
    for (size_t row = 0; row < sizeof examples / sizeof examples[0]; row++) {
        if (favorableState(examples[row].piles, examples[row].size) != examples[row].wanted) {
            printf("example %zu is wrong\n", row);
            mistakes += 1;
        }
    }
    return mistakes;
}
