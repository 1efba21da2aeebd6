/* Makes inputs from other inputs. Nothing here knows what a program expects: many will make no
 * sense to it, and only the reference can tell. */
#pragma once

#include "exam/input_shape.h"

/* Up to `count` Inputs, each a few small changes from one of the teacher's, and none of them twice.
 * They are always the same. `constants` lists numbers, as texts, that may be limits. */
GPtrArray *vary_inputs(const InputShape *shape, const GPtrArray *constants, guint count);

/* Inputs that are a step smaller than this one, the smallest first. They stray no further from
 * the teacher's cases than it does. */
GPtrArray *reduce_input(const InputShape *shape, const Input *input);

/* Fewer fields come first, then less text, then smaller numbers. */
int compare_sizes(const Input *a, const Input *b);
