/* When two spellings are one name: of a person, a group or a question. Returned strings belong to
 * the caller. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* What is left of a name once letter case, Unicode form, spacing, leading zeros and the guards of
 * csv_append_text are set aside. */
char *loose_key(const char *text);
bool is_loosely(const char *text, const char *other);

/* Likewise, for a name that Moodle may have made into a folder's. */
char *folder_key(const char *name);

/* A word in lower case and without its accents, in any script. */
char *fold_word(const char *start, const char *end);

/* Whether a spreadsheet would take a cell for a formula. */
bool starts_formula(const char *text);

/* A person's name, ready to be compared. */
typedef struct {
    char *spelling;
    char *words;   /* In alphabetical order, since folders are often named last_first. */
    char *letters; /* The words as they came, run together. */
} NameKeys;

NameKeys name_keys(const char *name);
void name_keys_clear(NameKeys *keys);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NameKeys, name_keys_clear)

/* From the least sure to the surest. */
typedef enum {
    NAMES_DIFFER,
    SAME_LETTERS, /* Canvas runs a name together, with the family name first. */
    SAME_WORDS,   /* In any order, with or without accents. */
    SAME_SPELLING,
} NameMatch;

/* `listed` is as a list has it, and `typed` as a folder or a teacher does. */
NameMatch match_names(const NameKeys *listed, const NameKeys *typed);

/* ---- Spelling ----
 *
 * How far apart two words are, for guessing what a mistyped one was meant to be. */

/* How many letters must be added, dropped, changed or swapped with the next. */
int edit_distance(const char *a, const char *b);
