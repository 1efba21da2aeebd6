/* Reads a passage by C's grammar, to see how far it makes sense. It is some hundred times quicker
 * than the compiler, so it can sift many ways to mend a typo. It knows no macros and no types, so
 * it never decides that code is wrong: only the compiler does. */
#pragma once

#include "csource/lexer.h"

/* What the grammar must be told of the names in a passage. */
typedef struct {
    GHashTable *types;
    GHashTable *macros; /* Those that may stand for anything, such as a loop. */
} Vocabulary;

/* Places are offsets in the passage. */
typedef struct {
    int stuck;      /* The first token that cannot be there, or G_MAXINT. */
    int unclosed;   /* How many blocks are still open at the end. */
    int oddness;    /* How often the layout belies the grammar, or the code is unusual. */
    int statement;  /* The innermost statement around `stuck`, or else around the focus; or -1. */
    bool is_absurd; /* On the line of the focus is something that nobody means, such as `a, b;`. */
} Parse;

/* `text` holds whole functions and declarations. `focus` is the place of interest. */
Parse parse_passage(const char *text, const Vocabulary *vocabulary, int focus);
