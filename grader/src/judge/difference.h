#pragma once

#include "model/exam.h"

/* Says where a program's output first differs from what was expected, or returns NULL. The caller
 * frees the text.
 *
 *   COMPARE_EXACT    every byte counts
 *   COMPARE_SPACING  any run of spaces and line breaks is as good as another, and none is needed at
 *                    either end or between a word and a punctuation mark
 *   COMPARE_NUMERIC  the same, and numbers may be off by `tolerance`: absolute, or also relative
 *                    unless both are written as whole numbers */
char *first_difference(const char *actual, const char *expected, Comparison comparison,
                       double tolerance);
