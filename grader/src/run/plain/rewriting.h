/* The changes that a plain suite's text undergoes before it is compiled. No line moves, and each
 * result is the caller's to free. */
#pragma once

#include "compile/draft.h"

/* An #include of one of these Copies loses its folders: all files lie side by side. */
char *with_flat_includes(const char *text, const GPtrArray *copies);

/* cr_assert(a == b) becomes cr_assert_eq(a, b), which shows both values when it fails. */
char *with_values_shown(const char *text);

/* The function around a line gets a body that reports `error`; any other item there is removed. */
Edit *set_aside_at(const Copy *copy, int line, const char *error);
