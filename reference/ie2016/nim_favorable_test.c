/* Exercise 3: checks of favorableState on states worked out on paper. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

enum { N = 3 };

/* Two states are enough to catch the four faults that the subject names. */
int main(void) {
    /* The Nim sum is 13. This catches a function that is always false. */
    const int winning[N] = {1, 5, 9};
    if (!favorableState(winning, N)) {
        puts("Failed: 1 5 9 should be favorable.");
        return EXIT_FAILURE;
    }

    /* The Nim sum is 0, but neither the plain sum nor the Nim sum of the first two heaps is.
     * This catches a function that is always true, adds, or ignores the last heap. */
    const int losing[N] = {1, 2, 3};
    if (favorableState(losing, N)) {
        puts("Failed: 1 2 3 should not be favorable.");
        return EXIT_FAILURE;
    }

    puts("favorableState passes every check.");
    return EXIT_SUCCESS;
}
