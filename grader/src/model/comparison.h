/* How a program's output is held against what its case expects: the setting `compare`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* One of the COMPARE_ values, with any of the IGNORE_ ones. docs/reference.md says what each does.
 */
typedef enum {
    COMPARE_SPACING = 0,
    COMPARE_EXACT = 1 << 0,
    COMPARE_NUMERIC = 1 << 1,
    COMPARE_NUMBERS_ONLY = 1 << 2,
    IGNORE_PROMPTS = 1 << 3,
    IGNORE_CASE = 1 << 4,
    IGNORE_COLOURS = 1 << 5,
} Comparison;

/* Whether numbers count by their value, within a tolerance. */
bool compares_numbers(Comparison comparison);

/* Reads a list such as "numeric, ignore_case". */
bool parse_comparison(const char *text, Comparison *comparison, GError **error);
