/* Turns a form that a screen sent into Decisions. The store judges whether they are allowed.
 *
 * A form says whom it is for: a `student`, each "with-<key>" of a pile, or `everyone`. It may name
 * a `question`. Its field `do` is the button that was pressed: a verb, then perhaps ":" and an id.
 */
#pragma once

#include "desk/class_index.h"
#include "desk/request.h"

/* A new list with at least one Decision, or NULL. */
GPtrArray *read_form(const ClassIndex *index, const Request *request, GError **error);
