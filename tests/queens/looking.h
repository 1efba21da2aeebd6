/* Reads a board off the window's pixels, however they were drawn. */
#pragma once

#include "model.h"

/* Opens the window, as main would have. */
void open_board_window(void);

typedef enum {
    LOOK_AT_COLOURS = 1, /* Each case's colour, near its corners, where no disk reaches. */
    LOOK_AT_QUEENS = 2,  /* A black spot in the middle of each queen's case, and of no other. */
    LOOK_AT_BOTH = 3,
} Look;

Model read_window(void);

/* A fresh board in the arrangement, white first or black first, that is closest to the window. */
Model fresh_model_like_window(void);

/* Gives the model's free cases that arrangement. */
void match_arrangement(Model *model);

bool window_shows(const Model *expected, Look look);

/* Fails with both pictures, and names the first wrong case. `moment` starts the sentence. */
void expect_window(const Model *expected, Look look, const char *moment);

/* The same for every pixel of every case but its gap. Grey cases must not be drawn at all. */
void expect_exact_window(const Model *expected, const char *moment);

/* Each case is one pixel apart from its neighbours. Which side the gap is on, and its colour, are
 * free. */
void expect_gaps(const Model *expected, const char *moment);
