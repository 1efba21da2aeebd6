/* What the nodes of a Tree mean, as far as one function's text shows. */
#pragma once

#include "csource/tree.h"

typedef enum { VALUE_UNKNOWN, VALUE_WHOLE, VALUE_REAL, VALUE_TRUTH, VALUE_OTHER } ValueType;

/* What kind of value an expression or a declarator has, as far as the function's text shows. */
ValueType value_type(const Tree *tree, const Node *node);

/* The same for what the function returns. */
ValueType result_type(const Tree *tree);

/* The t of t[i][j] or *t, with how many indexes and stars there are. Any other node is its own. */
const Node *array_of_cell(const Tree *tree, const Node *node, int *depth);

/* Whether a node calls one of these functions. */
bool is_call_to(const Tree *tree, const Node *node, const char *names);

/* What receives a node's value: a declarator, or the left of an `=`. Otherwise NULL. */
const Node *receiver_of(const Tree *tree, const Node *node);

/* The header, and lines such as `(void)n;`, are not part of the answer. */
bool is_inert(const Tree *tree, const Node *node);

/* The line that a node starts on. */
int node_line(const Tree *tree, const Node *node);

bool node_holds(const Node *outer, const Node *inner);

/* What a node is, once the brackets around it are left out; and the first parent that is not a
 * pair of brackets. */
const Node *without_brackets(const Node *node);
const Node *outer_node(const Node *node);

/* The statement that holds one, with or without a pair of braces between; or NULL. */
const Node *outer_statement(const Node *node);

/* The innermost, or NULL. */
const Node *loop_around(const Node *node);

/* Whether one of a node's tokens is among these words. */
bool node_has_word(const Tree *tree, const Node *node, const char *words);

/* Whether a node is assigned to, with any operator, or stepped with ++ or --. */
bool is_changed(const Tree *tree, const Node *node);

/* Whether that happens to a variable within a node, or its address is taken there. */
bool is_changed_in(const Tree *tree, const Variable *variable, const Node *scope);

/* Whether a variable is used after a node; and whether the first such use reads its value. */
bool is_named_after(const Tree *tree, const Variable *variable, const Node *node);
bool is_read_after(const Tree *tree, const Variable *variable, const Node *node);

/* Whether a loop is a `for` that compares a counter with a bound, and steps only that. */
bool is_counting_loop(const Tree *tree, const Node *loop);

/* Whether a node is a whole number in plain digits. */
bool is_whole_number(const Tree *tree, const Node *node, gint64 *value);

/* A literal, or a name in capitals that is not the function's own. */
bool is_constant_node(const Tree *tree, const Node *node);

bool is_array(const Variable *variable);

/* Whether a node is a variable of this type, or a cell of an array of it. */
bool has_type(const Tree *tree, const Node *node, const char *type);

/* Whether a node is a declaration, and says `static` anywhere in its type. It may be NULL, as the
 * parent of a parameter is. */
bool is_static_declaration(const Tree *tree, const Node *node);

bool is_in_main(const Tree *tree);

/* The Nodes that name a variable, for the caller to free. */
GPtrArray *uses_of(const Tree *tree, const Variable *variable);

/* `(void)n;` is left over from the template, and is no use. */
bool uses_parameter(const Tree *tree, const Variable *parameter);

/* The parameter at a place, from 0; or NULL, as for no tree. */
const Variable *parameter_of(const Tree *tree, guint index);
