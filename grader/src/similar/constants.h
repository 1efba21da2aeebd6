/* Tells which conditions are always true or always false, as far as C text shows it. */
#pragma once

#include "csource/tree.h"

#define CHANGING_SIGNS "= += -= *= /= %= &= |= ^= <<= >>= ++ --"

typedef struct Constants Constants;

/* Finds the macros of a list of Copies, and the names that only ever hold one number. */
Constants *constants_of(const GPtrArray *copies);
void constants_free(Constants *constants);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Constants, constants_free)

/* The value of an expression, or NAN if it may vary. */
double constant_value(const Constants *constants, const Tree *tree, const Node *node);

/* Whether a directive is an #if or an #ifdef whose lines the compiler never sees. */
bool switches_off(const Constants *constants, const Token *directive);
