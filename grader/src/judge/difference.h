/* Compares what a program printed with what was expected. docs/reference.md says what each
 * comparison forgives. */
#pragma once

#include "model/comparison.h"
#include "model/message.h"

/* What still counts of the white space that a comparison forgives, where that is the task. */
typedef enum { SPACES_FREE, SPACES_WITHIN_LINES, SPACES_ALL } Spaces;

typedef struct {
    Comparison comparison;
    double tolerance;
    Spaces spaces;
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

/* The length of the number that starts at a place in a text, or 0. The - of "3-2" is no sign, nor
 * the . of "No.5" a decimal point. */
size_t number_length_at(const char *text, const char *at);

/* For the texts of two numbers. */
bool numbers_are_close(const char *found, const char *wanted, double tolerance);

/* The caller frees these texts. */

/* With tabs, NULs and all else that cannot be seen spelled out; line breaks stay. */
char *made_visible(const char *text);

/* `id` is MSG_OUTPUT_DIFFERS or one like it. `file` is NULL unless that takes one. */
char *describe_difference(const char *actual, const char *expected, Comparison comparison,
                          Places at, MessageId id, const char *file);

/* ---- Prompts ----
 *
 * Forgives prompts: the lines that a program prints just before it reads, and that do not look like
 * an answer. A prompt may be left out of the comparison but never has to be, so a line that is
 * taken for one by mistake costs a right program nothing. */

/* `turns` is the output, cut wherever the program went on to read; all but the last end so. If it
 * does not agree with `expected`, `at` is the furthest difference, in the turns put together. */
bool agree_but_for_prompts(char *const *turns, const char *expected, const char *input,
                           Standard standard, Places *at);
