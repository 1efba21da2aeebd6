/* Compares what a program printed with what was expected. docs/programs.md says what each
 * comparison forgives; prompts.h adds the one that needs more than the two texts. */
#pragma once

#include "model/comparison.h"
#include "model/message.h"

typedef struct {
    Comparison comparison;
    double tolerance;
} Standard;

/* An offset in each of the two texts. */
typedef struct {
    size_t actual;
    size_t expected;
} Places;

/* Bytes as the text to compare, for the caller to free. Encodings and line ends never tell two
 * apart; a NUL does. */
char *comparable(const void *bytes, size_t size, Comparison comparison);

/* If they do not, `at` is their first difference. */
bool texts_agree(const char *actual, const char *expected, Standard standard, Places *at);

/* The same, but `expected` may go on, and `at` then says from where. */
bool text_begins(const char *actual, const char *expected, Standard standard, Places *at);

/* Any byte beyond ASCII is taken for a part of a letter. */
bool is_in_word(char byte);

/* The caller frees these texts. */

/* With tabs, NULs and all else that cannot be seen spelled out; line breaks stay. */
char *made_visible(const char *text);

/* `id` is MSG_OUTPUT_DIFFERS or one like it. `file` is NULL unless that takes one. */
char *describe_difference(const char *actual, const char *expected, Comparison comparison,
                          Places at, MessageId id, const char *file);
