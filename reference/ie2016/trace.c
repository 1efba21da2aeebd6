/* Exercise 1: prints the table of answers.txt for any string.
 * Usage: trace STRING, or trace alone to type one word. */
#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The variables of computation(), made wider than its ints so that an overflow can be seen. */
typedef struct State {
    long long u, v, x, y;
} State;

/* isdigit() must not be given a negative char, such as part of an accented letter. */
static bool isDigit(char c) {
    return isdigit((unsigned char)c) != 0;
}

/* Returns the state after one turn of the loop, on the character c. */
static State afterTurn(State state, char c) {
    if (c == '@' || c == '%') {
        state.u = c == '@' ? -1 : 1;
        state.v = 0;
        state.y = state.x;
    } else if (isDigit(c)) {
        state.v = 10 * state.v + (c - '0');
    }
    state.x = state.y + state.u * state.v;
    return state;
}

/* Prints the four columns between a row's label and its display. */
static void printVariables(State state) {
    printf(" | %-2lld | %-2lld | %-3lld | %-3lld |", state.u, state.v, state.x, state.y);
}

/* Prints the table for s. Gives up and returns false where the program's ints overflow. */
static bool printTrace(const char *s) {
    State state = {.u = isDigit(s[0]) ? 1 : 0};
    printf("i    | u  | v  | x   | y   | display\ninit");
    printVariables(state);
    printf("\n");
    for (int i = 0; s[i] != '\0'; i++) {
        state = afterTurn(state, s[i]);
        if (state.v > INT_MAX || state.x > INT_MAX || state.x < INT_MIN) {
            fprintf(stderr, "trace: an int overflows at index %d; use smaller numbers.\n", i);
            return false;
        }
        printf("%-4d", i);
        printVariables(state);
        if (isDigit(s[i])) {
            printf(" v=%lld", state.v);
        }
        printf(" fin:%lld\n", state.x);
    }
    return true;
}

/* Traces the argument if there is one, and otherwise the first word of the input. */
int main(int argc, char **argv) {
    char word[1001] = "";
    if (argc > 2 || (argc < 2 && scanf("%1000s", word) != 1)) {
        fputs("trace: give one string, as the argument or on the input.\n", stderr);
        return EXIT_FAILURE;
    }
    if (strlen(word) == 1000) {
        fputs("trace: give a string of 1000 characters or more as the argument.\n", stderr);
        return EXIT_FAILURE;
    }
    return printTrace(argc == 2 ? argv[1] : word) ? EXIT_SUCCESS : EXIT_FAILURE;
}
