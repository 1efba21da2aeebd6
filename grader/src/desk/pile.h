/* A Pile is the group of answers to one question that fail alike or share a mend, so that one
 * decision can serve them all. Only what the tests found counts: no decision moves an answer. */
#pragma once

#include "model/result.h"

/* In the order in which they are marked. */
typedef enum { PILE_FAULTY, PILE_BLANK, PILE_RIGHT } PileKind;

typedef struct {
    char *key;   /* Equal for answers that are alike. It is never shown. */
    char *label; /* What they have in common. It is true of each of them. */
    PileKind kind;
    guint size;
} Pile;

/* A new, empty pile for answers like this one. `mark` is NULL if the student has none. */
Pile *pile_for(const Mark *mark);
void pile_free(Pile *pile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pile, pile_free)

/* The part of a mend's two lines that differs, in bytes and by whole tokens. */
typedef struct {
    int start, end;
} Stretch;
void mend_difference(const Mend *mend, Stretch *before, Stretch *after);
