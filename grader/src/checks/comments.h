/* Tells a student's own comments from the template's, and from commented-out code. */
#pragma once

#include "csource/source.h"

/* The sentences and long phrases of the comments in these Sources, as a set. */
GHashTable *collect_phrases(const GPtrArray *templates);

/* Whether a comment above, inside or beside an item has two words that are not from `phrases`. */
bool has_own_comment(const Source *source, const Item *item, GHashTable *phrases);
