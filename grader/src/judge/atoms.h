/* A text cut into numbers, words and marks, with no knowledge of the cases. */
#pragma once

#include "judge/difference.h"

/* Stands in a program's output wherever it went on to read. */
#define READ_SIGN "\u241F"

typedef enum { ATOM_NUMBER, ATOM_WORD, ATOM_MARK } AtomKind;

/* Each text is kept once, so equal texts have one address. */
typedef struct {
    AtomKind kind;
    const char *text;
    const char *key;  /* The same, without letter case. */
    int line;         /* A read ends one too. */
    bool is_prompt;   /* Its line is the last before a read; if expected, it looks so. */
    bool ends_line;   /* That line is whole, and so may just as well be a message. */
    bool is_of_menu;  /* Its line came before anything was read; if expected, it looks so. */
    bool is_quoted;   /* It stands beside its neighbour as in the student's strings. */
    const char *noun; /* If it is an article, as in "has a B" but not in "c b a": the next key. */
} Atom;

#define FOR_EACH_ATOM(atom, atoms)                                                                 \
    for (Atom *atom = (Atom *)(void *)(atoms)->data, *atom##_end = atom + (atoms)->len;            \
         atom != atom##_end; atom++)

/* Whether no other of these Atoms follows one on its line. */
bool is_last_on_line(const GArray *atoms, const Atom *atom);

/* The Atoms of a text, for the caller to free. Their texts are kept in `texts`. */
GArray *cut_atoms(GStringChunk *texts, const char *text);

/* Whether it is punctuation, where it is no data. */
bool is_punctuation(const Atom *atom);

/* Whether it is a mark of which bars are drawn. */
bool is_of_bar(const Atom *atom);

bool is_negation(const Atom *atom);
bool is_zero(const Atom *atom);

/* Whether some Atoms have one, or "false", outside their prompts. */
bool says_no(const GArray *atoms);

/* Whether two atoms are one word or mark, or one number however it is padded or rounded. */
bool atoms_agree(Standard standard, const Atom *printed, const Atom *expected);

/* Whether two numbers with decimals are one in their last place apart, as a tie may leave them. */
bool differ_by_rounding(const Atom *printed, const Atom *expected);

/* Adds to how often an Atom's key is counted, and returns the sum. */
int tally(GHashTable *counts, const char *key, int more);
