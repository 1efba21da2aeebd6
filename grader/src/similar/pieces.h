/* Cuts a function into pieces: its header, the head of each loop and condition, and each statement
 * or declarator. What can never run, and a statement that does nothing, make no piece. */
#pragma once

#include "similar/constants.h"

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
