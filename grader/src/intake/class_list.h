/* The list of who should have handed in, as teachers keep it: a spreadsheet saved as CSV, with or
 * without titles, or a name on each line. */
#pragma once

#include "intake/pairing.h"

/* A new list with a Person for each student, or NULL. `path` is for messages. A line that is taken
 * for no student is named in `notices`. */
GPtrArray *read_class_list(const char *path, const char *text, GPtrArray *notices, GError **error);
