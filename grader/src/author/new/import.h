/* Writes the exam that an Exercise becomes, and tells the teacher about it. */
#pragma once

#include "author/new/parts.h"

/* Writes its rubric, statement, reference, template and tests under `root`. */
bool write_imported(const Exercise *exercise, const char *root, const char *name, GError **error);

/* Marks the reference, and prints its marks. Returns the command's exit status. */
int mark_imported(const char *root, const char *name);

/* Prints the guesses that were made, and the choices that only the teacher can make. */
void print_open_choices(const Exercise *exercise);
