/* Plays the student's game by clicks, for steps 12 and 13. It goes on whatever the game does, and
 * leaves it to each test to judge its own aspect. */
#pragma once

#include "looking.h"

/* The first three end with 8, 5 and 7 queens; the others are left to chance. */
enum { GAMES = 5 };

typedef struct {
    Model model; /* What the clicks so far should give. */
    Model seen;  /* What the window shows. */
    const int *palette;
    GRand *random;
    const int *planned;
    int next; /* The case of the next queen, or -1 when none is free. */
    Turn turn;
    int queen_count;
    int moves_seen;     /* The clicks that changed the board on screen. */
    int disks_seen;     /* How many disks the last of them left. */
    int pauses;         /* The clicks and keys that it wanted before it would take a move. */
    GString *said;      /* All its text. */
    size_t last_words;  /* Where the text since the last move starts. */
    const char *moment; /* The last move, as the start of a sentence. */
} Game;

/* Calls play, in the window that is open. */
Game *start_game(int number);

/* Returns whether the click changed the board on screen. */
bool click_on(Game *game, int x, int y);

/* Clicks on the next queen's case, at this pixel of it. If that does nothing, the game may only
 * have been pausing, so the click is repeated. Returns whether the move was seen. */
bool move_at(Game *game, int x, int y);

/* The same near the middle, so that a disk drawn where the click fell stays on its case. */
bool move(Game *game);

bool can_move(const Game *game);
bool is_last_move(const Game *game);

/* A case that the game itself shows as threatened, or else a queen's. */
int threatened_case(Game *game);

/* Gives the game the clicks that it may want once it is over. */
void finish(Game *game);
