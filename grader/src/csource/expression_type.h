/* What the nodes of a Tree mean, as far as one function's text shows. */
#pragma once

#include "csource/tree.h"

typedef enum { VALUE_UNKNOWN, VALUE_WHOLE, VALUE_REAL, VALUE_TRUTH, VALUE_OTHER } ValueType;

/* What kind of value an expression or a declarator has, as far as the function's text shows. */
ValueType value_type(const Tree *tree, const Node *node);

/* The same for what the function returns. */
ValueType result_type(const Tree *tree);

/* Whether a node calls one of these functions. */
bool is_call_to(const Tree *tree, const Node *node, const char *names);

/* What receives a node's value: a declarator, or the left of an `=`. Otherwise NULL. */
const Node *receiver_of(const Tree *tree, const Node *node);

/* The header, and lines such as `(void)n;`, are not part of the answer. */
bool is_inert(const Tree *tree, const Node *node);
