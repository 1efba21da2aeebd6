/* Links object files into libraries, with a stub for whatever they lack, so that each one loads. */
#pragma once

#include "compile/compiler.h"

/* One shared object. */
typedef struct {
    char *stem, *file;
    GPtrArray *questions; /* Question: those that will load it. */
    GPtrArray *units;     /* Unit */
    GPtrArray *gaps;      /* The names that its units or its questions need, and nothing defines. */
    bool needs_gcc; /* For its stubs, its start files or libgcc. Otherwise ld alone will do. */
    bool is_linked;
    char *complaint; /* If it is not, what the linker said; NULL if it gave up. */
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
