#pragma once

#include "exam/exam.h"

/* Says where a program's output first differs from what was expected, or returns NULL. The caller
 * frees the text.
 *
 *   COMPARE_EXACT    every byte counts
 *   COMPARE_SPACING  the words count, but not the spaces and line breaks between them
 *   COMPARE_NUMERIC  the same, and numbers may be off by `tolerance`, absolute or relative */
char *first_difference(const char *actual, const char *expected, Comparison comparison,
                       double tolerance);
