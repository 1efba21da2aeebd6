/* What a function does, as far as its text shows. Code that can never run is left out: what stands
 * under `if (0)`, or follows a `return`. */
#pragma once

#include "csource/source.h"

/* Both list indexes of tokens, in order. */
typedef struct {
    GArray *references; /* Names from outside it: not its own variables, members, tags or labels. */
    GArray *loops;      /* Each `for`, `while`, and `goto` that leads back. */
} References;

/* For a variable, it is what the initial value refers to. */
References references_of(const Source *source, const Item *item);
void references_clear(References *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(References, references_clear)
