/* The student's code as the compiler reads it, for the checks that macros and #if must not fool. */
#pragma once

#include "compile/compiler.h"

/* A Copy of each compiled C file, with the student's headers included, their macros expanded, and
 * `# 12 "list.c"` lines that say where the text comes from. Other headers are left out, so that a
 * name such as isdigit stays as it was written. A file that cannot be expanded comes out empty.
 * NULL means that the grader itself failed. */
GPtrArray *expand_units(const Compiler *compiler, const Draft *draft, GError **error);
