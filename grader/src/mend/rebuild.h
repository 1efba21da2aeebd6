/* Builds another version of a question's library, beside its own. */
#pragma once

#include "compile/compiler.h"
#include "run/stages.h"

typedef struct Rebuild Rebuild;

/* Compiles the other version of a unit into <stem>.o, and returns whether it could. */
typedef bool Recompile(const Rebuild *rebuild, const Unit *unit, const char *stem);

struct Rebuild {
    const TestContext *context;
    const QuestionRecord *built;
    GPtrArray *variants; /* Lists of Edits, or NULLs. The units that they touch are compiled. */
    Recompile *recompile;
    const void *data;
    GError **error; /* Set only if the grader itself fails. */
};

/* Makes the edits of the first variant. `data` is a text to put before each file, or NULL. */
Recompile compile_edited;

/* Puts all the variants behind a switch, and NULL in place of those that the compiler rejects.
 * `data` lists the Suspects. */
Recompile compile_variants;

/* Links it as <stem>.so, and returns whether it could. No student's file starts with a dot. */
bool rebuild_library(const Rebuild *rebuild, const char *stem);

/* The Library that was linked for a question, for the caller to free. */
Library *library_of(const Draft *draft, const QuestionRecord *built);
