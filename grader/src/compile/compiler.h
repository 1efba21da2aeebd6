/* compile/ turns a draft's C files into libraries that the host can load, or into diagnostics
 * that say why it cannot. It changes no source: that is the work of mend/.
 *
 * choosing.c picks the files that the questions need. compiler.c has gcc.c compile them in the
 * sandbox, each after its prelude from dialect.c, and reading.c turns what comes back into Objects.
 * linker.c joins the object files into one library for each program. */
#pragma once

#include "base/list.h"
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

/* ---- The dialect ----
 *
 * The C that the grader accepts: gnu17 with its memory checks, the same from GCC 11 to 15, in which
 * a name that ISO C leaves free belongs to the student who defines it. Results are to be freed. */

/* What one unit adds to GCC_ANSWER, and the whole text that is compiled before its file. */
char *flags_of(const Draft *draft, const Unit *unit);
char *prelude_of(const Draft *draft, const Unit *unit);

/* The headers of ISO C to which glibc adds names of its own, such as `index` and `y1`. Each is read
 * through a wrapper, which hides the student's names from it. */
#define WRAPPED_HEADERS                                                                            \
    TEXTS("ctype.h", "limits.h", "locale.h", "math.h", "setjmp.h", "signal.h", "stdio.h",          \
          "stdlib.h", "string.h", "time.h", "wchar.h", "wctype.h")
char *header_wrapper(const char *header);

/* If `name` is a variable of this source, appends a line that lets a stand-in replace it even where
 * a constant would be folded. */
void weaken_variable(GString *text, const Source *source, const char *name);

/* ---- Expanding ----
 *
 * The student's code as the compiler reads it, for the checks that macros and #if must not fool. */

/* A Copy of each compiled C file, with the student's headers included, their macros expanded, and
 * `# 12 "list.c"` lines that say where the text comes from. Other headers are left out, so that a
 * name such as isdigit stays as it was written. A file that cannot be expanded comes out empty.
 * NULL means that the grader itself failed. */
GPtrArray *expand_units(const Compiler *compiler, const Draft *draft, GError **error);

/* Where a token of such a copy stands in the student's own files, for the caller to free. */
Location *place_before_expansion(const char *file, const Source *source, const Token *token);

/* ---- Linking ----
 *
 * Links object files into libraries, with a stub for whatever they lack, so that each one loads. */

/* One shared object. */
typedef struct {
    char *stem, *file;
    GPtrArray *questions; /* Question: those that will load it. */
    GPtrArray *units;     /* Unit */
    GPtrArray *gaps;      /* The names that its units or its questions need, and nothing defines. */
    bool needs_gcc; /* For its stubs, its start files or libgcc. Otherwise ld alone will do. */
    bool is_linked;
    char *complaint;    /* If it is not, what the linker said; NULL if it gave up. */
    GPtrArray *objects; /* Paths in the template: the compiled files that the exam supplies. */
} Library;

/* The compiled Units of a program, its first source first, with those that they need and the
 * probes. With a question, only what that question needs. */
GPtrArray *units_of(const Draft *draft, const Program *program, const Question *only);

/* The library of a program or of one of its questions, for those of the Questions in `ready`. */
Library *library_new(const Draft *draft, const Program *program, const Question *only,
                     const GPtrArray *ready);
void library_free(Library *library);

/* So that it can stand beside the one of the usual name. */
void library_rename(Library *library, const char *stem);

/* Links the Libraries that some question will load, all in one sandbox. False means that the grader
 * itself failed. */
bool link_libraries(const Compiler *compiler, const Draft *draft, const GPtrArray *libraries,
                    GError **error);
