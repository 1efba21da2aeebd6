/* Which of the student's functions and variables lead to which. */
#pragma once

#include "compile/draft.h"
#include "csource/references.h"

/* A function or a variable of the student's. */
typedef struct {
    const Copy *unit; /* Its file, expanded. */
    const Item *item;
    const Name *name;
    References names;
} Definition;

typedef struct CallGraph CallGraph;

/* `expanded` lists Copies as expand_units gives them, and must outlive the graph. */
CallGraph *call_graph_new(const GPtrArray *expanded);
void call_graph_free(CallGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallGraph, call_graph_free)

/* What a name means in a file: its own, or else another file's. NULL if it is not the student's. */
const Definition *find_node(const CallGraph *graph, const char *file, const char *name);

/* The token of a node's reference number `i`. */
const Token *reference_of(const Definition *node, guint i);

/* The Nodes that `from` leads to in one step or more, so itself only if it is recursive. A node
 * whose name is among `barriers`, which may be NULL, is neither listed nor passed. */
GPtrArray *nodes_reached(const CallGraph *graph, const Definition *from, const GPtrArray *barriers);

/* Where one of its unit's tokens stands in the student's own files, for the caller to free. */
Location *place_of_token(const Definition *node, int token);
