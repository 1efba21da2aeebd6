/* What the rules that propose slips share. Others include slips.h. */
#pragma once

#include "mend/slips.h"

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

typedef enum { SORT_UNKNOWN, SORT_WHOLE, SORT_REAL, SORT_TRUTH, SORT_OTHER } Sort;

/* What kind of value an expression or a declarator has, as far as the function's text shows. */
Sort sort_of(const Tree *tree, const Node *node);

/* The same for what the function returns. */
Sort result_sort(const Tree *tree);

/* Whether a node calls one of these functions. */
bool is_call_to(const Tree *tree, const Node *node, const char *names);

/* What receives a node's value: a declarator, or the left of an `=`. Otherwise NULL. */
const Node *receiver_of(const Tree *tree, const Node *node);

/* The header, and lines such as `(void)n;`, are not part of the answer. */
bool is_inert(const Tree *tree, const Node *node);

/* Whether a variable can be named at a token. */
bool is_in_scope(const Tree *tree, const Variable *variable, int token);
