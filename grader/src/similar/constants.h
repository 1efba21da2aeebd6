/* Tells which conditions are always true or always false, as far as C text shows it. */
#pragma once

#include "csource/source.h"

#define CHANGING_SIGNS "= += -= *= /= %= &= |= ^= <<= >>= ++ --"

typedef struct Constants Constants;

/* Finds the macros of a list of Sources, and the names that only ever hold one number. */
Constants *constants_of(const GPtrArray *sources);
void constants_free(Constants *constants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Constants, constants_free)

/* The value of the expression from token `first` up to `end`, or NAN if it may vary. */
double constant_value(const Constants *constants, const GPtrArray *tokens, guint first, guint end);

/* Whether a directive is an #if or an #ifdef whose lines the compiler never sees. */
bool switches_off(const Constants *constants, const Token *directive);

/* NULL outside the list. */
const Token *nth_token(const GPtrArray *tokens, guint index);

/* The index after a token, or after all that it encloses if it is an opening bracket. */
guint step_over(const GPtrArray *tokens, guint index);
