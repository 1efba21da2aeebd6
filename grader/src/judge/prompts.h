/* Forgives prompts: the lines that a program prints just before it reads, and that do not look like
 * an answer. A prompt may be left out of the comparison but never has to be, so a line that is
 * taken for one by mistake costs a right program nothing. */
#pragma once

#include "judge/difference.h"

/* `turns` is the output, cut wherever the program went on to read; all but the last end so. If it
 * does not agree with `expected`, `at` is the furthest difference, in the turns put together. */
bool agree_but_for_prompts(char *const *turns, const char *expected, const char *input,
                           Standard standard, Places *at);
