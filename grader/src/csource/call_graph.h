/* Which definitions a piece of code leads to: functions, variables, macros and types alike.
 *
 * A name means the file's own definition. Failing that, one in a file that it includes; failing
 * that, any in a header or in a file that includes it, or any other that is neither static nor
 * main. That is wider than C, since a forgotten #include is mended. */
#pragma once

#include "csource/source.h"

/* What a function names and where it loops, but for code that can never run. Both list Tokens, in
 * order. */
typedef struct {
    GPtrArray *names; /* From outside it: not its own variables, members, tags or labels. */
    GPtrArray *loops; /* Each `for`, `while`, and `goto` that leads back. */
} References;

typedef struct {
    const char *file;
    const Source *source;
    const Item *item;
    const Name *name;
    References references; /* Only with EDGES_THAT_RUN. */
} Definition;

typedef enum {
    EDGES_MENTIONED, /* Any name in the text, even a local's: this suits code that is damaged. */
    EDGES_THAT_RUN,  /* Only its References. The macros must have been expanded. */
} Edges;

typedef struct CallGraph CallGraph;

CallGraph *call_graph_new(Edges edges);
void call_graph_free(CallGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallGraph, call_graph_free)

/* Both must outlive the graph. */
void call_graph_add(CallGraph *graph, const char *file, const Source *source);

/* The Definitions that a name may mean in a file, with the prototypes that the file sees on the way
 * to them. The caller frees the list. */
GPtrArray *find_meanings(const CallGraph *graph, const char *file, const char *name);

/* The first of those that defines it other than as a tag, or NULL. */
const Definition *find_definition(const CallGraph *graph, const char *file, const char *name);

/* Whether it defines a function or a variable. */
bool defines_code(const Definition *definition);

typedef struct GraphWalk GraphWalk;

/* Is told of each name that the code uses in `file`, and says whether to follow it. */
typedef bool Gate(GraphWalk *walk, const char *file, const char *name);

struct GraphWalk {
    const CallGraph *graph;
    Gate *follows;      /* NULL follows every name. */
    const void *data;   /* For the gate. */
    GPtrArray *reached; /* Definition: where it started, then the nearest first. */
    GHashTable *seen;
    guint done; /* How many of them it has gone on from. */
};

GraphWalk walk_new(const CallGraph *graph, Gate *follows, const void *data);
void walk_clear(GraphWalk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GraphWalk, walk_clear)

/* Adds what a name means in a file, whatever the gate would say. */
void walk_enter(GraphWalk *walk, const char *file, const char *name);

/* The same, if the gate agrees. */
void walk_follow(GraphWalk *walk, const char *file, const char *name);

/* Follows each name that a definition uses, without adding the definition. */
void walk_from(GraphWalk *walk, const Definition *definition);

/* Goes on from all that was added until nothing is new, and returns `reached`. */
const GPtrArray *walk_finish(GraphWalk *walk);

bool walk_has_item(const GraphWalk *walk, const Item *item);

/* A gate whose data lists the names to stop at, or is NULL. */
Gate stop_at_names;
