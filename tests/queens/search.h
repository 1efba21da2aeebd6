/* Follows the search through a spy that takes the place of check. */
#pragma once

#include "model.h"

enum { SOLUTIONS = 92 };

typedef struct {
    int times[PERMUTATIONS]; /* By rank. */
    bool played;             /* The fixture play_spy was called. */
    bool searched_before_playing;
} Calls;

/* Starts a new count. A call with anything but a permutation fails the test. */
Calls *spy_on_check(void);
