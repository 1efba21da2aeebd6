/* Decides what a compile error is to be blamed on, and takes that out. */
#pragma once

#include "mend/repair.h"

/* `copy` is NULL if none of the student's text is to blame. */
typedef struct {
    const Copy *copy;
    const Item *item;
    const Token *token;      /* Where the error is. It may be a comment that never ends. */
    const Diagnostic *error; /* The unit's first, or NULL. */
} ErrorSource;

ErrorSource find_error_source(const Draft *draft, const Unit *unit);

/* Mends an error source or sets it aside, and says why. */
void remove_error_source(Repair *repair, const Unit *unit, const ErrorSource *origin);
