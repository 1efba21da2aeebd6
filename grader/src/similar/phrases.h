/* C code cut into phrases: overlapping runs of tokens, as sim_c reads them. A phrase keeps its hash
 * whatever its names, numbers, strings, comments, braces and layout. */
#pragma once

#include "base/json.h"

typedef struct {
    guint32 hash;
    int source; /* An index into the sources. */
    int first_line, last_line;
} Phrase;

/* Fails, with the package to install, if sim_c is missing. */
bool phrases_available(GError **error);

/* The Phrases of the C files among `sources`, a list of {name, text}; or NULL. `folder` is for
 * temporary files. */
GArray *phrases_of(const json_t *sources, const char *folder, GError **error);
