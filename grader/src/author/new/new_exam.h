/* examiner new. */
#pragma once

#include "base/list.h"
#include "csource/call_graph.h"
#include "csource/source.h"

/* ---- An exercise ----
 *
 * A teacher's exercise as it was before it met this grader: a solution and Criterion tests, in any
 * arrangement of folders. `examiner new --from` turns it into an exam. */

typedef enum {
    ROLE_SOLUTION, /* Students write it, or are handed it as a header. */
    ROLE_GIVEN,    /* An object, an archive, or a main with nothing that the tests call. */
    ROLE_TEST,     /* A suite, or something that only suites need. */
} PartRole;

typedef struct {
    char *path;
    char *relative; /* To the exercise's folder. */
    char *name;     /* In the exam's folders, where C files lie side by side. */
    PartRole role;
    Source *source;     /* NULL unless it is C text. */
    GPtrArray *exports; /* Names: the functions and variables that it defines for other files. */
} Part;

/* What the exercise's Makefile does. Paths start at its folder, and may be patterns. */
typedef struct {
    GPtrArray *of_tests;   /* The files that it compiles for the tests, */
    GPtrArray *of_program; /* and for its first target. */
    GPtrArray *include_folders;
    GPtrArray *flags;    /* Those that exam.ini takes, */
    GPtrArray *left_out; /* and the others that may matter. */
    char *program;       /* The name of the program that it links, or NULL. */
} MakeRecipe;

/* The tests that share a suite's name. Each Suite becomes a question. */
typedef struct {
    char *name;
    char *id; /* Of its question. */
    int tests;
    GPtrArray *calls;   /* Names: the solution's functions that its tests lead to. */
    GPtrArray *defines; /* Those of them that it is to mark; */
    GPtrArray *uses;    /* and those that other suites mark, which it may rely on. */
} Suite;

typedef struct {
    GPtrArray *parts;     /* Part */
    GPtrArray *functions; /* Names: those of the solution that tests can reach, in order. */
    GPtrArray *suites;    /* Suite, in the order of the functions that they mark. */
    CallGraph *graph;     /* Of the solution and the tests. */
    char *statement;      /* The path of its README, or NULL. */
    MakeRecipe recipe;
    GPtrArray *left_out; /* Paths: the .c files that nothing needs. */
} Exercise;

Exercise *exercise_new(void);
void exercise_free(Exercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exercise, exercise_free)

/* Takes over the source. */
Part *add_part(Exercise *exercise, const char *top, const char *relative, const char *name,
               PartRole role, Source *source);

/* The first Part with this role that defines a name, in public if any does; or NULL. */
const Part *part_defining(const Exercise *exercise, PartRole role, const char *name);

/* ---- assign_functions.c ----
 *
 * Finds an exercise's suites, and guesses which of them is there to mark which function. Most tests
 * call several, and a fault in one is to cost once. */

/* Fills in `suites`. Fails unless one of them calls a function of the solution. */
bool assign_functions(Exercise *exercise, GError **error);

/* The first Suite that marks a function, or NULL. */
const Suite *suite_marking(const Exercise *exercise, const char *function);

/* ---- exercise.c ----
 *
 * Reads a teacher's folder, and tells the solution from the tests. */

/* Fails, with the cause, unless the folder has a solution and at least one test of it. */
Exercise *exercise_read(const char *folder, GError **error);

/* ---- recipe.c ---- */

MakeRecipe recipe_new(void);
void recipe_clear(MakeRecipe *recipe);

/* Reads the Makefile of a folder whose files are `paths`, if it has one. */
bool recipe_read(MakeRecipe *recipe, const char *folder, const GPtrArray *paths, GError **error);

/* Reads the commands that `make -nw` printed, and adds to `files` what they compile. */
void recipe_add(MakeRecipe *recipe, const char *commands, GPtrArray *files, bool takes_flags);

/* ---- selection.c ----
 *
 * A folder may hold drafts, a bonus, and more of a library than is used. */

/* Keeps the Parts that the Makefile builds, or else all sources, with what those need; and gives
 * each a name of its own. */
bool select_parts(Exercise *exercise, GError **error);

/* The Part that a token of another includes, or NULL. */
Part *included_part(const Exercise *exercise, const Part *includer, const Token *token);

/* ---- stubs.c ----
 *
 * The files of an exam that are made from a solution's. The caller frees each text. */

/* The file as it is, but that its #include lines lose their folders, as the files have. */
char *flattened(const Exercise *exercise, const Part *part);

/* What students start from. A header stays whole, but for the bodies of functions that are to be
 * written. A .c file keeps only those functions, with their comments and the types that they need:
 * helpers, macros and variables would give the answer away. */
char *stubs_of(const Exercise *exercise, const Part *part);

/* ---- import.c ----
 *
 * Writes the exam that an Exercise becomes, and tells the teacher about it. */

/* Writes its rubric, statement, reference, template and tests under `root`. */
bool write_imported(const Exercise *exercise, const char *root, const char *name, GError **error);

/* Marks the reference, and prints its marks. Returns the command's exit status. */
int mark_imported(const char *root, const char *name);

/* Prints the guesses that were made, and the choices that only the teacher can make. */
void print_open_choices(const Exercise *exercise);

/* ---- new_exam.c ----
 *
 * examiner new: the four folders of an exam, from an example in grader/templates/new-exam/ or from
 * an exercise that the teacher already has. */

#define EXAM_FOLDERS TEXTS("subject", "reference", "student_template", "tests")

typedef struct {
    const char *name;
    const char *root;
    const char *example;
    const Exercise *exercise; /* If it is not NULL, it takes the place of the example. */
} NewExam;

/* Makes all of it or none. */
bool make_exam(const NewExam *exam, GError **error);
