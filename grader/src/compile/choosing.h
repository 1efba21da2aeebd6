#pragma once

#include "compile/draft.h"

/* The Copies to compile for the wanted questions. For a whole exam, those are each of its C files
 * and the helpers that they call. */
GPtrArray *select_files(const Draft *draft);
