/* Who on a platform's list handed in which submission. */
#pragma once

#include "base/json.h"

/* A new object for someone on either side. The name or the number may be "". */
json_t *person_new(const char *name, const char *number);

/* Pairs by number; a submission that has none is paired by name. Each paired participant gets its
 * entry as `match`, and the entry gets `matched`. Nothing is guessed: where several people fit,
 * they get `ambiguous` instead. */
void pair_people(json_t *participants, json_t *entries);

/* The name and number, safe to print. The caller frees it. */
char *person_label(const json_t *person);
