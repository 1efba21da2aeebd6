/* Sets aside what does not compile, one item at a time, until the rest does. */
#pragma once

#include "compile/workshop.h"

/* What a failed compilation is blamed on. `copy` is NULL if none of the student's text is. */
typedef struct {
    Copy *copy;
    const Item *item;
    const Token *token;      /* Where the error is. It may be a comment that never ends. */
    const Diagnostic *error; /* The unit's first, or NULL. */
} Culprit;

Culprit find_culprit(const Workshop *shop, const Unit *unit);

/* Mends a culprit or sets it aside, and records why. */
void remove_culprit(Workshop *shop, const Unit *unit, Culprit culprit);

/* Whether a function's body was replaced by a call that reports it missing. */
bool is_set_aside(const Item *item);

/* Compiles and repairs until each unit has an object or is abandoned. */
bool repair_units(Workshop *shop, GError **error);
