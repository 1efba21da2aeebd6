/* The referee's side of the table: the state of a game, the line to the program, and its habits.
 * The suites include nim_checks.h. */
#pragma once

#include "nim_game.h"

typedef struct {
    bool are_known;
    const char *key;            /* What gets past its welcome, or NULL if it has none. */
    int first_heap;             /* The number that it gives to heap 0. */
    const char *shape;          /* Of its usual Display, or NULL if none could be read. */
    bool shows_each_move;       /* The heaps were seen just after the first one. */
    const char *count_question; /* Its last_words, unless they are those that ask for a heap. */
    Names names;
} Habits;

/* They last for one test, which is a process of its own. */
extern Habits habits;

typedef struct {
    Plan plan;
    unsigned number;
    GRand *random;
    Heaps state;
    int maximum;    /* The nbMax that generateArrayInit was given, or 0 if it was not called. */
    Player mover;   /* Who is making a move, or made the last one. */
    bool has_erred; /* A mistake was typed during that move. */
    bool is_stopped;
    Turn turn;
    const char *text;   /* What the program has said since the last number was typed. */
    GArray *displays;   /* Those in `text`. */
    GPtrArray *prompts; /* The text before each move of a person. */
    Report report;
} Game;

/* Starts the program in a fresh process, up to its first question about a move. While the habits
 * are unknown it also makes that move, to learn them. */
Game *start_game(Plan plan, unsigned number);

/* Does nothing once the game is stopped. */
void type_number(Game *game, int number);

/* Records a fault and stops the game, if one of these aspects is watched. */
void note(Game *game, unsigned aspects, const char *advice, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* The same for a fault after which no game can go on. A mistake just before it takes the blame. */
#define lose_track(game, aspects, ...)                                                             \
    (note(game, (aspects) | ((game)->has_erred ? REFUSALS : 0), __VA_ARGS__),                      \
     (game)->is_stopped = true)

/* A display of this state in the text, preferably as the subject asks; or NULL. */
const Display *display_of(const Game *game, const Heaps *state);

/* The last display of the usual shape in the text, whatever its values; or NULL. */
const Display *usual_display(const Game *game);

/* Whether the last move, if it worked, is evidence for the plan. */
bool is_telling(const Game *game);

/* It asks for no more moves, though it may wait for a key or offer another game. */
bool has_ended(const Game *game);
bool has_announced_end(const Game *game);

int tokens_left(const Heaps *state);
int nim_sum(const Heaps *state);
bool same_state(const Heaps *a, const Heaps *b);
bool is_playable(const Heaps *state);
bool is_one_move(const Heaps *before, const Heaps *after);
const char *show_state(const Heaps *state);
