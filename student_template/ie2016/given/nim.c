/* The three functions that exercise 3 gives you. See nim.h for how to use them. */
#include "nim.h"

#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* Tells whether the whole word is a number that fits an int, and stores it if so. */
static bool parseInteger(const char *word, int *value) {
    char *end;
    errno = 0;
    long number = strtol(word, &end, 10);
    if (end == word || *end != '\0' || errno != 0 || number < INT_MIN || number > INT_MAX) {
        return false;
    }
    *value = (int)number;
    return true;
}

/* Like scanf("%d"), this takes one word and leaves what follows, so the two can be mixed. */
int readInteger(void) {
    while (true) {
        char word[64];
        fflush(stdout);
        /* The second conversion drops the tail of a word that is too long. */
        if (scanf("%63s%*[^ \t\r\n]", word) != 1) {
            puts("End of input.");
            exit(EXIT_SUCCESS);
        }
        int value;
        if (parseInteger(word, &value)) {
            return value;
        }
        puts("Please type a whole number.");
    }
}

/* Scrambles 64 bits so that close inputs give unrelated outputs (as in SplitMix64). */
static uint64_t scramble(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* Makes a seed from the text of EXAM_SEED, or else from the clock and the process id. */
static uint64_t chooseSeed(void) {
    const char *text = getenv("EXAM_SEED");
    if (text == NULL || *text == '\0') {
        return scramble((uint64_t)time(NULL)) + (uint64_t)getpid();
    }
    uint64_t seed = 0;
    for (; *text != '\0'; text++) {
        seed = scramble(seed + (unsigned char)*text);
    }
    return seed;
}

/* The state is private, so calls to rand() and srand() do not disturb it. */
double randomReal(void) {
    static bool seeded = false;
    static uint64_t state;
    if (!seeded) {
        state = chooseSeed();
        seeded = true;
    }
    state += 0x9E3779B97F4A7C15U;
    /* A double holds 53 bits exactly, so the result never rounds up to 1. */
    return (double)(scramble(state) >> 11) * 0x1p-53;
}

/* Of a number outside 0 to 15, only the NB_BITS lowest bits are kept. */
int *decInBinary(int n) {
    int *bits = malloc(NB_BITS * sizeof(int));
    if (bits == NULL) {
        fputs("decInBinary: out of memory.\n", stderr);
        exit(EXIT_FAILURE);
    }
    unsigned rest = (unsigned)n;
    for (int i = NB_BITS - 1; i >= 0; i--) {
        bits[i] = (int)(rest % 2);
        rest /= 2;
    }
    return bits;
}
