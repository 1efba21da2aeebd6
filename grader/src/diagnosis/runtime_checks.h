/* Places runtime checks in a student's functions. Each variable, cell, member, divisor and call
 * becomes a macro of templates/student/witness.h, which has host/runtime_check.c look at it first:
 *
 *   t[i]   becomes   __CELL(7, __SEE(t) __SEE(i), 1, t, t, __VARIABLE(8, ..., i))
 *
 * The compiler so supplies the types and sizes, and Valgrind knows what has a value. If the result
 * does not compile, the student only goes without the details. */
#pragma once

#include "compile/draft.h"
#include "diagnosis/functions.h"

/* What a runtime check watches. Its number is its index in the list. */
typedef struct {
    const ParsedFunction *parsed;
    const Node *node;
} Site;

/* Returns the Edits that place runtime checks in ParsedFunctions of a draft, and appends to
 * `sites`. They go only on `lines`, which lists "file:line", unless that is NULL. */
GPtrArray *place_runtime_checks(const Draft *draft, const GPtrArray *functions,
                                const GPtrArray *lines, GPtrArray *sites);
