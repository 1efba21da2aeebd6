/* The files of an exam that are made from a solution's. The caller frees each text. */
#pragma once

#include "author/new/parts.h"

/* The file as it is, but that its #include lines lose their folders, as the files have. */
char *flattened(const Exercise *exercise, const Part *part);

/* What students start from. A header stays whole, but for the bodies of functions that are to be
 * written. A .c file keeps only those functions, with their comments and the types that they need:
 * helpers, macros and variables would give the answer away. */
char *stubs_of(const Exercise *exercise, const Part *part);
