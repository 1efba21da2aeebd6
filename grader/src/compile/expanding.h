/* The student's code as the compiler reads it, for the checks that macros and #if must not fool. */
#pragma once

#include "compile/draft.h"
#include "compile/gcc.h"

/* A Copy of each compiled C file, with the student's headers included, their macros expanded, and
 * `# 12 "list.c"` lines that say where the text comes from. Other headers are left out, so that a
 * name such as isdigit stays as it was written. A file that cannot be expanded comes out empty.
 * NULL means that the grader itself failed. */
GPtrArray *expand_units(const Compiler *compiler, const Draft *draft, GError **error);

/* Where a token of such a copy stands in the student's own files, for the caller to free. */
Location *place_before_expansion(const char *file, const Source *source, const Token *token);
