/* Leaves out of a submission all that can be put in without changing what it does: functions that
 * nothing calls, variables that nothing reads, and branches that never run. */
#pragma once

#include "csource/tree.h"

#include <stdbool.h>

/* What is left of one function or declaration. */
typedef struct {
    guint source;      /* An index into the copies. */
    GPtrArray *tokens; /* Token, borrowed from that copy. A statement has no closing ; */
} Passage;

/* The Passages of a list of Copies. `wanted` is the set of names that the exam itself uses, or
 * NULL for all. `keeps_unread` is for a template, whose variables students have yet to use. */
GPtrArray *live_passages(const GPtrArray *copies, GHashTable *wanted, bool keeps_unread);

/* ---- Constant conditions ----
 *
 * Tells which conditions are always true or always false, as far as C text shows it. */

#define CHANGING_SIGNS "= += -= *= /= %= &= |= ^= <<= >>= ++ --"

typedef struct Constants Constants;

/* Finds the macros of a list of Copies, and the names that only ever hold one number. */
Constants *constants_of(const GPtrArray *copies);
void constants_free(Constants *constants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Constants, constants_free)

/* The value of an expression, or NAN if it may vary. */
double constant_value(const Constants *constants, const Tree *tree, const Node *node);

/* Whether a directive is an #if or an #ifdef whose lines the compiler never sees. */
bool switches_off(const Constants *constants, const Token *directive);

/* ---- Pieces ----
 *
 * Cuts a function into pieces: its header, the head of each loop and condition, and each statement
 * or declarator. What can never run, and a statement that does nothing, make no piece. */

typedef struct Piece {
    int first, end;           /* Its tokens. */
    int type_first, type_end; /* The type that goes before a declarator. */
    struct Piece *head;       /* What it runs under, or NULL. */
    const char *target;       /* The variable that it declares or sets, if it does no more. */
    bool is_head;
    bool is_live; /* For the caller. */
} Piece;

/* The Pieces of a tree, in order. What comes before its body is one piece, the first. */
GPtrArray *cut_into_pieces(const Tree *tree, const Constants *constants);
