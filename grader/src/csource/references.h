/* What a function names, and where it loops, as far as its text shows. Code that can never run is
 * left out: what stands under `if (0)`, or follows a `return`. */
#pragma once

#include "csource/source.h"

/* Both list Tokens, in order. */
typedef struct {
    GPtrArray *names; /* From outside it: not its own variables, members, tags or labels. */
    GPtrArray *loops; /* Each `for`, `while`, and `goto` that leads back. */
} References;

/* For a variable, it is what the initial value refers to. */
References references_of(const Source *source, const Item *item);
void references_clear(References *references);
