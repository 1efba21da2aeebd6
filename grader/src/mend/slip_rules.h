/* A slip, and the tools of the rules that propose them. Others include slips.h. */
#pragma once

#include "csource/expression_type.h"
#include "model/edit.h"

typedef enum {
    SLIP_GLARING, /* The code is suspect whatever it is for: 1 / 2, malloc(n), if (x = 0). */
    SLIP_COMMON,
    SLIP_POSSIBLE,
    SLIP_RARE,
} Likelihood;

/* The correction of one supposed mistake. */
typedef struct {
    Likelihood likelihood;
    GPtrArray *edits; /* Edit: one, or the same one in several places. */
    const char *rule; /* Slips of one rule have the same. */
    char *before;     /* The tokens on either side of the first. */
    char *after;
} Slip;

/* Appends one that has no edits yet. */
Slip *add_slip(GPtrArray *slips, Likelihood likelihood, const char *rule, const char *before,
               const char *after);
void slip_free(Slip *slip);

/* A function of the student's, in which slips are looked for. */
typedef struct {
    const char *file;
    Tree *tree;
    GPtrArray *constants; /* Names: the whole numbers that its file can use by name. */
    bool is_borrowed;     /* It is another question's to answer for, and gets no proposals. */
} Suspect;

typedef struct {
    const Suspect *suspect;
    const Tree *tree;
    const char *complaints;
    GPtrArray *slips;
} Proposer;

/* Each is shown every node of the function, and proposes what suits that node. */
void propose_for_operator(const Proposer *proposer, const Node *node);
void propose_for_value(const Proposer *proposer, const Node *node);
void propose_for_statement(const Proposer *proposer, const Node *node);
void propose_for_string(const Proposer *proposer, const Node *node);

/* Proposes this text in place of the tokens from `first` to `last`. */
void propose(const Proposer *proposer, Likelihood likelihood, int first, int last,
             const char *format, ...) G_GNUC_PRINTF(5, 6);

/* Proposes each of some words, separated by spaces, in place of one token. */
void propose_words(const Proposer *proposer, Likelihood likelihood, int token, const char *words);

/* Proposes that two nodes change places. */
void propose_exchange(const Proposer *proposer, Likelihood likelihood, const Node *left,
                      const Node *right);

/* Proposes to go on after an expression, with an operator of this binding and its operand. */
void propose_suffix(const Proposer *proposer, Likelihood likelihood, const Node *node,
                    Binding binding, const char *suffix);

/* A node's text, in brackets unless it binds at least this tightly. The tree owns it. */
const char *operand_text(const Tree *tree, const Node *node, Binding binding);

/* Whether a variable can be named at a token. */
bool is_in_scope(const Tree *tree, const Variable *variable, int token);
