/* The referee: plays one game of Nim with a student's program, and watches some aspects of it.
 *
 * A fault in an aspect that is not watched costs nothing, and the game goes on if it can. The first
 * game of a test also learns the program's habits: how to get past its welcome, whether its heaps
 * are numbered from 0 or 1, how it shows them and what it calls the players. */
#pragma once

#include "judge.h"
#include "nim_text.h"

typedef enum {
    MOVES = 1 << 0,   /* A move takes its tokens. */
    DEALING = 1 << 1, /* The heaps come from generateArrayInit. */
    SHOWING = 1 << 2, /* They are shown before each move. */
    TURNS = 1 << 3,   /* The right player is asked. */
    ENDING = 1 << 4,  /* The game stops with the last token, and no sooner. */
    WINNER = 1 << 5,  /* Whoever took it is announced. */
    WORDING = 1 << 6, /* What the program does, it does with the subject's words and conventions. */
    REFUSALS = 1 << 7, /* A mistake changes nothing. */
    WINNING = 1 << 8,  /* The computer's move from a Nim sum that is not 0... */
    WAITING = 1 << 9,  /* ...and from one that is. */
} Aspect;

typedef enum {
    NO_SUCH_HEAP = 1 << 0,
    EMPTY_HEAP = 1 << 1,
    TOO_FEW = 1 << 2,
    TOO_MANY = 1 << 3,
} Mistake;

typedef enum {
    INSISTENT, /* Several in a row, each followed by the same number again, as the subject says. */
    WHOLE_MOVES, /* Each is typed within a whole move, which is then started again. */
    ONE_AT_A_TIME,
} Manner;

typedef struct {
    bool has_computer;
    unsigned aspects;
    unsigned mistakes; /* Those that the referee types on purpose... */
    Manner manner;     /* ...and how. */
    bool skilful;      /* The person may beat the computer. Otherwise it never has to wait. */
    bool checks_memory;
} Plan;

typedef struct {
    const char *fault; /* The first in a watched aspect, or NULL. */
    const char *advice;
    int moves;    /* By people. */
    int followed; /* How many of them were seen to work, or for MOVES and a computer, answered. */
    bool is_over; /* The last token was taken. */
    bool ends_after_one_move;
    bool is_lost; /* The referee could not read the heaps. */
    Player winner;
    const char *unread_ending; /* Its words, if it names nobody that the referee knows. */
} Report;

/* Each `number` gives another game. A test starts with 0, in which the habits are learnt. Between
 * people, the winners of 0 and 1 differ; against the computer, a skilful person wins the odd ones.
 */
Report play_game(Plan plan, unsigned number);
