/* The words of a comment, in any language and script. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;   /* In lower case. In a script without spaces, each character is a word. */
    bool is_code; /* It is part of commented-out code. */
    bool ends_sentence;
} Word;

/* The Words of one or more comments, with their delimiters, on lines of their own. */
GPtrArray *read_words(const char *comments);
