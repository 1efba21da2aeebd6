/* What files include, may include, and should have included. */
#pragma once

#include "compile/workshop.h"

/* The name between the quotes or angle brackets of an #include; "" if it has neither; NULL for any
 * other token. The caller frees it. */
char *included_name(const Token *token);

/* A copy, followed by those of the student's files that it includes, directly or not. */
GPtrArray *copies_seen_by(const Workshop *shop, Copy *copy);

/* Whether one of the student's files includes this one. */
bool is_included(const Workshop *shop, const Copy *copy);

/* Points each #include at the file in the box that it means, and drops those that lead outside. */
void vet_includes(Workshop *shop, Copy *copy);

/* Supplies the headers and prototypes that a unit's diagnostics show it to lack, or an include
 * guard. Returns whether anything changed. */
bool supply_declarations(Workshop *shop, Unit *unit);
