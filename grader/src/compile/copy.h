/* A build copy of one file. Edits never move a line, so that messages and debug information agree
 * with what the student sees. */
#pragma once

#include "csource/source.h"

/* Text of the grader's that goes before a line of the copy, and is not counted among its lines. */
typedef struct {
    int line;
    char *text;
} Insertion;

typedef struct {
    char *name;
    Source *source; /* The text as it now stands. */
    GPtrArray *insertions;
    bool is_guarded;  /* The grader made it safe to include twice. */
    bool is_fallback; /* It is the template's, since the student handed in none. */
    GArray *edits;
} Copy;

Copy *copy_new(const char *name, const char *text);
void copy_free(Copy *copy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Copy, copy_free)

/* These queue an edit; `text` is on one line. Of two that overlap, the first stands. */
void copy_replace(Copy *copy, const Token *token, const char *text);
void copy_prepend(Copy *copy, int token, const char *text);
void copy_append(Copy *copy, int token, const char *text);

/* Puts `text` in place of tokens `first` to `last`, but keeps the directives among them. */
void copy_replace_code(Copy *copy, int first, int last, const char *text);

/* Renames a name between two tokens, except as a member. */
void copy_rename(Copy *copy, int first, int last, const char *name, const char *new_name);

/* Applies the queued edits, if any, after which the old source, items and tokens are gone. */
bool copy_commit(Copy *copy);

void copy_insert(Copy *copy, int line, const char *text);

/* The text for the compiler. */
GString *copy_render(const Copy *copy);

/* The code between two tokens on one line, without comments. The caller frees it. */
char *code_on_one_line(const Source *source, int first, int last);
