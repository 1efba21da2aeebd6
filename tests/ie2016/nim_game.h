/* Plays Nim against a student's program, and reads its free-form dialogue. Each test checks one
 * aspect of the dialogue, so that a fault in another costs it nothing. */
#pragma once

#include "judge.h"

enum { MAX_HEAPS = 10 };

typedef struct {
    int heaps[MAX_HEAPS];
    int count;
} Heaps;

typedef enum {
    ANY_HEAPS,
    FULL_HEAPS, /* Each is as large as the program allows. */
    SINGLE_TOKENS,
    BALANCED_HEAPS, /* Their Nim sum is 0, if the program's limits allow it. */
} Deal;

typedef struct {
    Heaps state;
    Turn turn;
    GRand *random;
    Deal deal;
    int limit;        /* The most tokens that the subject allows in a heap. */
    bool generated;   /* The program called generateArrayInit... */
    int maximum;      /* ...with this nbMax. */
    bool shows_heaps; /* Its first display was as the subject requires. */
} Game;

/* Starts the program in a fresh process, up to its first question. */
Game *start_game(unsigned seed, Deal deal, int limit);

/* The heaps came from generateArrayInit, 2 to 10 of them, within the limit. */
void expect_generated(const Game *game);

int tokens_left(const Heaps *state);

/* A random heap that is not empty, and a random number of its tokens. */
int random_heap(const Game *game);
int random_count(const Game *game, int heap);

/* Types a number that cannot end the game, so that the program must ask for another. */
void type_number(Game *game, int number, const char *meaning);

/* Types a count, for a heap that was already typed, and takes the tokens. */
void type_count(Game *game, int heap, int count);

void play_move(Game *game, int heap, int count);

/* Type each kind of mistake that is possible now. The first leaves the program asking for a heap;
 * the second comes after `heap` was typed and leaves it asking for a count. */
void type_bad_heaps(Game *game);
void type_bad_counts(Game *game, int heap);

/* The states that were shown since the last number was typed, as Heaps, in order. */
GArray *shown_states(int count);

bool same_state(const Heaps *a, const Heaps *b);
const char *show_state(const Heaps *state);
void expect_heaps_shown(const Game *game);
void expect_player_named(int player);

/* The program is still asking for moves, or has stopped doing so. */
void expect_going_on(const Game *game);
bool has_ended(const Game *game);
void expect_ended(const Game *game);

/* `winner` is Player1, Player2 or Computer. */
void expect_winner(const char *winner, const char *loser);
