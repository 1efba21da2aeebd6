/* This stage turns a draft's C files into libraries that the host can load, or into diagnostics
 * that say why it cannot. It changes no source: that is the work of mend/.
 *
 * choosing.c picks the files that the questions need. compiler.c runs GCC on them in the
 * sandbox, with the flags of dialect.c, and reading.c turns what comes back into Objects. linker.c
 * joins the object files into one library for each program. */
#pragma once

#include "compile/draft.h"
#include "sandbox/sandbox.h"

/* Where the tools run. */
typedef struct {
    const Sandbox *sandbox;
    const char *box;
} Compiler;

/* Whether anything that a unit is made from has changed since it was compiled. */
bool is_stale(const Draft *draft, const Unit *unit);

/* Compiles Units, all in one sandbox, and returns an Object for each. NULL means that the grader
 * itself failed. If time runs out, those whose turn never came get an empty Object. */
GPtrArray *compile_units(const Compiler *compiler, const Draft *draft, const GPtrArray *units,
                         GError **error);

/* Compiles another text in place of a compiled unit's, into <stem>.o, and gives only its errors. */
Object *compile_instead(const Compiler *compiler, const Draft *draft, const Unit *unit,
                        const char *text, const char *stem, GError **error);

/* Writes a file that the sandbox's user can read. */
bool write_in_box(const Compiler *compiler, const char *name, const char *text, GError **error);

/* Runs a shell script in the sandbox. It is an error if a tool is absent or the disk is full. */
bool run_script(const Compiler *compiler, const char *script, GError **error);

/* Removes <stem>.log and returns its start, for the caller to free; NULL if the tool never ran. */
char *take_log(const Compiler *compiler, const char *stem);
