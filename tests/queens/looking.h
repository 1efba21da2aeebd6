/* Reads a board off the window's pixels, however they were drawn. */
#pragma once

#include "model.h"

/* Opens the window, as main would have. */
void open_board_window(void);

typedef enum {
    LOOK_AT_COLOURS = 1, /* Each case's colour, near its corners, where no disk reaches. */
    LOOK_AT_QUEENS = 2,  /* A black spot inside each queen's case, and no other. */
    LOOK_AT_BOTH = 3,
} Look;

Model read_window(void);
int disk_count(const Model *seen);

/* Whether a colour on screen is a queen's paint: not white, black or the background. */
bool is_painted(int colour);

/* Whether anything at all, in any colour, is drawn on a case. */
bool has_mark(int place);

/* The smallest rectangle around all that is drawn, and the colour in its middle. */
Shape drawn_area(void);

/* A fresh board in the arrangement, white first or black first, that is closest to the window. */
Model fresh_model_like_window(void);

/* Gives the model's free cases that arrangement. */
void match_arrangement(Model *model);

bool window_shows(const Model *expected, Look look);

/* Fails with both pictures, and names the first wrong case. `moment` starts the sentence, and the
 * test keeps that share of its credit. */
void expect_window(const Model *expected, Look look, const char *moment, double share);

/* The same two for every pixel: each case is filled, one pixel apart from its neighbours. Grey
 * cases must not be drawn at all. */
bool window_is_exactly(const Model *expected);
void expect_exact_window(const Model *expected, const char *moment, double share);
