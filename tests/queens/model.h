/* The suites' own idea of a board. It works from the geometry of pairs of cases, and shares nothing
 * with the way a solution walks along lines. */
#pragma once

#include "judge.h"

enum { N = 8, CASES = N * N, BORDER = 20, ZOOM = 100, SIDE = N * ZOOM + 2 * BORDER };
enum { WHITE = 0xFFFFFF, BLACK = 0, GREY = 0xC0C0C0 };

/* Cases are numbered row by row. */
typedef struct {
    int colours[CASES];
    bool queens[CASES];
} Model;

#define ROW(place) ((place) / N)
#define COL(place) ((place) % N)

/* The pixel at which a row or column starts. */
int edge_of(int line);

Model fresh_model(bool white_first);
bool is_plain(int colour);
int plain_count(const Model *model);
bool threatens(int queen, int place);

/* Puts a queen on a case, and paints in the colour of its column. */
void add_queen(Model *model, int queen, const int *palette);

/* A random case that is free; there must be one. */
int random_free_case(const Model *model, GRand *random);

/* Whether no two queens, one in each row at these columns, threaten each other. */
bool is_peaceful(const int *columns);

/* The permutations of 0 to 7, by rank. */
enum { PERMUTATIONS = 40320, SOLUTIONS = 92 };
void permutation_at(int rank, int *columns);

/* -1 if the columns are not a permutation. */
int rank_of(const int *columns);

/* The `colors` that the code being tested sees. */
const int *read_palette(void);

Arg board_arg(const Model *model);
Arg unset_board_arg(void);
Arg tab_arg(const int *values);

/* The board that a call left behind its first argument. */
Model board_after(Result result);

const char *show_colour(int colour);

/* Two boards side by side as text, with a mark on the cases that differ. */
const char *show_grids(const Model *actual, const Model *expected);

/* Fails with the first case that differs, and keeps that share of the test's credit. */
void expect_board(Result result, const Model *expected, double share);
