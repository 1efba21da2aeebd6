/* examiner reference: the model solutions, as programs in build/reference/. */
#pragma once

#include <glib.h>

/* Returns their paths, one on each line, for the caller to free. */
char *build_references(const GPtrArray *exams, GError **error);
