#include "binary.h"

#include <string.h>

static const int written[NUMBERS][BITS] = {{0, 0, 0, 0}, {0, 0, 0, 1}, {0, 0, 1, 0}, {0, 0, 1, 1},
                                           {0, 1, 0, 0}, {0, 1, 0, 1}, {0, 1, 1, 0}, {0, 1, 1, 1},
                                           {1, 0, 0, 0}, {1, 0, 0, 1}, {1, 0, 1, 0}, {1, 0, 1, 1},
                                           {1, 1, 0, 0}, {1, 1, 0, 1}, {1, 1, 1, 0}, {1, 1, 1, 1}};

const int *bits_of(int number) {
    return written[number];
}

int odd_columns(const int *heaps, int count) {
    int is_odd[BITS] = {0};
    for (int cell = 0; cell < count * BITS; cell++) {
        if (written[heaps[cell / BITS] % NUMBERS][cell % BITS]) {
            is_odd[cell % BITS] = !is_odd[cell % BITS];
        }
    }
    int number = 0;
    while (memcmp(written[number], is_odd, sizeof is_odd) != 0) {
        number++;
    }
    return number;
}
