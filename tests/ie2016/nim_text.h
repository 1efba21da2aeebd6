/* Reads what a game of Nim prints, in any layout and as far as possible in any language: the heaps,
 * whose turn it is, and who has won. It runs nothing, and knows nothing of the strategy. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MAX_HEAPS = 10 };

typedef struct {
    int heaps[MAX_HEAPS];
    int count;
} Heaps;

/* Numbers that may stand for the heaps. Only the referee, who knows the state, can tell. */
typedef struct {
    Heaps state;
    const char *shape; /* Interned. The displays that one piece of code prints share it. */
    bool as_asked;     /* A line with the word "heaps" that ends in the values. */
} Display;

/* Each Display of `count` heaps: in a row, in a column, or each after its number. */
GArray *find_displays(const char *text, int count);

/* The longest Display that could start a game, for a program that deals its own heaps. */
Heaps guess_heaps(const char *text);

/* Letter case is free. `pattern` is a literal, since it is compiled once. */
bool says(const char *pattern, const char *text);

/* The letters of the last line that has any, interned: what tells one question from another. */
const char *last_words(const char *text);

/* The computer is the second player. */
typedef enum { NOBODY, FIRST_PLAYER, SECOND_PLAYER, BOTH_PLAYERS } Player;

/* What a program calls its players, besides the usual words. Each is interned, or NULL. */
typedef struct {
    const char *first;
    const char *second;
    bool has_computer;
} Names;

/* `prompts` holds what was printed before each move of a game between two people. */
Names learn_names(const GPtrArray *prompts);

Player asked_player(const char *prompt, Names names);

/* The lines of `ending` whose words are in none of the prompts. */
char *new_lines(const char *ending, const GPtrArray *prompts);

bool speaks_of_winning(const char *text);

/* `news` comes from new_lines. To name the loser is to name the winner. */
Player named_winner(const char *news, Names names);
