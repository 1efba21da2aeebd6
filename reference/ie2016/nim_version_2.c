/* Exercise 3: binary numbers, and who can force a win. */
#include "nim.h"

#include <stdio.h>
#include <stdlib.h>

/* Reads from the heaviest bit: each new bit doubles the weight of those before it. */
int binToDecimal(const int *tab) {
    int value = 0;
    for (int i = 0; i < NB_BITS; i++) {
        value = 2 * value + tab[i];
    }
    return value;
}

/* A bit of the sum is 1 exactly where the two numbers differ. */
int *sumNim(const int *bi, const int *bj) {
    int *sum = malloc(NB_BITS * sizeof(int));
    if (sum == NULL) {
        perror("sumNim");
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < NB_BITS; i++) {
        sum[i] = bi[i] != bj[i];
    }
    return sum;
}

/* Adds the heaps one by one, and frees each array as soon as it has served. */
bool favorableState(const int *state, int n) {
    int *total = decInBinary(0);
    for (int i = 0; i < n; i++) {
        int *heap = decInBinary(state[i]);
        int *newTotal = sumNim(total, heap);
        free(heap);
        free(total);
        total = newTotal;
    }
    bool favorable = binToDecimal(total) != 0;
    free(total);
    return favorable;
}
