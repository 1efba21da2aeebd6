/* Reads a teacher's folder, and tells the solution from the tests. */
#pragma once

#include "author/new/parts.h"

/* Fails, with the cause, unless the folder has a solution and at least one test of it. */
Exercise *exercise_read(const char *folder, GError **error);
