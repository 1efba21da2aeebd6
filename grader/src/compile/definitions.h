/* Questions that ask for constants or types. Each is marked by compiling a probe. */
#pragma once

#include "compile/workshop.h"

/* Adds a unit for each probe that the wanted questions need. */
bool add_probes(Workshop *shop, GError **error);

/* Marks each definition in turn, and puts the reference's in the place of one that is wrong. */
bool settle_definitions(Workshop *shop, GError **error);

/* Whether an item declares one of the names that a question defines, as a tag or otherwise. */
bool declares_any(const Item *item, const Question *question);

/* Renames the student's declarations of a question's names, and inserts the reference's. With
 * `keeps_members`, a struct also keeps the members that the student's code may rely on. */
void replace_definition(Workshop *shop, const Question *question, const Source *reference,
                        bool keeps_members);
