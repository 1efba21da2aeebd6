/* This stage turns a draft's C files into libraries that the host can load, or into diagnostics
 * that say why it cannot. It changes no source: that is the work of mend/.
 *
 * choosing.c picks the files that the questions need. compiler.c has gcc.c compile them in the
 * sandbox, each after its prelude from dialect.c, and reading.c turns what comes back into Objects.
 * linker.c joins the object files into one library for each program. */
#pragma once

#include "compile/draft.h"
#include "compile/gcc.h"

/* Whether anything that a unit is made from has changed since it was compiled. */
bool is_stale(const Draft *draft, const Unit *unit);

/* Compiles Units, all in one sandbox, and returns an Object for each. NULL means that the grader
 * itself failed. If time runs out, those whose turn never came get an empty Object. */
GPtrArray *compile_units(const Compiler *compiler, const Draft *draft, const GPtrArray *units,
                         GError **error);

/* Compiles another text in place of a compiled unit's, into <stem>.o, and gives only its errors. */
Object *compile_instead(const Compiler *compiler, const Draft *draft, const Unit *unit,
                        const char *text, const char *stem, GError **error);
