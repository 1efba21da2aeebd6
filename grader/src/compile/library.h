/* Which objects go into a shared object, and what they leave undefined. */
#pragma once

#include "compile/workshop.h"

/* The compiled Units of a program, its first source first, with those that they need and the
 * probes. With a question, only what that question needs. */
GPtrArray *units_of(const Workshop *shop, const Program *program, const Question *question);

/* The first of the units that defines a name, or NULL. */
Unit *unit_defining(const GPtrArray *units, const char *name);

/* Whether an answer is compiled, and neither set aside nor of a wrong type. */
bool is_usable(const Workshop *shop, const Answer *answer);

/* Where two files of a program define the same helper, lets each keep its own. */
bool separate_namesakes(Workshop *shop, GError **error);

/* Records what each program lacks, and links those that have a question that is ready. */
bool link_libraries(Workshop *shop, GError **error);
