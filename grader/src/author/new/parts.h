/* A teacher's exercise as it was before it met this grader: a solution and Criterion tests, in any
 * arrangement of folders. `examiner new --from` turns it into an exam. */
#pragma once

#include "csource/call_graph.h"
#include "csource/source.h"

typedef enum {
    ROLE_SOLUTION, /* Students write it, or are handed it as a header. */
    ROLE_GIVEN,    /* It has a main, and nothing that the tests call. */
    ROLE_TEST,     /* A suite, or something that only suites need. */
} PartRole;

typedef struct {
    char *path;
    char *name; /* In the exam's folders, where C files lie side by side. */
    PartRole role;
    Source *source; /* NULL for a file of data. */
} Part;

/* The tests that share a suite's name. Each Suite becomes a question. */
typedef struct {
    char *name;
    int tests;
    GPtrArray *calls;   /* Names: the solution's functions that its tests lead to. */
    GPtrArray *defines; /* Those of them that it is to mark; */
    GPtrArray *uses;    /* and those that other suites mark, which it may rely on. */
} Suite;

typedef struct {
    GPtrArray *parts;     /* Part */
    GPtrArray *functions; /* Names: those of the solution that are not static, in order. */
    GPtrArray *suites;    /* Suite, in the order of the functions that they mark. */
    CallGraph *graph;     /* Of the solution and the tests. */
    char *statement;      /* The path of its README, or NULL. */
} Exercise;

Exercise *exercise_new(void);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

/* The first Part with this role that defines a name, or NULL. */
const Part *part_defining(const Exercise *exercise, PartRole role, const char *name);
