/* Follows the search through a spy that takes the place of check. */
#pragma once

#include "model.h"

typedef struct {
    int times[PERMUTATIONS]; /* By rank. */
    int total;
    const char *stray; /* The first tab that was not a permutation, or NULL. */
    bool played;       /* The fixture play_spy was called. */
    bool searched_before_playing;
} Calls;

/* Starts a new count. Far too many calls fail the test. */
Calls *spy_on_check(void);

/* Fails if there was a stray call, and keeps that share of the test's credit. */
void expect_only_permutations(const Calls *calls, double share);
