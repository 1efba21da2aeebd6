/* How the teacher's cases are laid out: which lengths a number announces, and which never change.
 * The reference cannot always tell, since scanf minds no line and a program may stop early. */
#pragma once

#include "exam/input.h"

typedef struct InputLayout InputLayout;

/* `inputs` is not empty. Unless they differ in size, a length that they share may be chance. */
InputLayout *input_layout_new(const GPtrArray *inputs, bool differ_in_size);
void input_layout_free(InputLayout *layout);

/* Where one number alone gives a length in every case, makes it do so again. */
void restore_counts(const InputLayout *layout, const Input *input);

/* Where several numbers give a length, as both sides of a square table do, any of them will do. */
bool fits_layout(const InputLayout *layout, const Input *input);
