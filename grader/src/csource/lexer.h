/* Cuts C text into tokens. Any text is accepted, since much of what it reads does not compile. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    TOKEN_NAME, /* An identifier or a keyword. */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_CHARACTER,
    TOKEN_PUNCTUATOR,
    TOKEN_STRAY,     /* A character that C has no use for, such as a curly quote. */
    TOKEN_DIRECTIVE, /* A whole preprocessor line, continuations included. */
    TOKEN_DISABLED,  /* All under #if 0, #ifdef __cplusplus, or the #else of #if 1. */
    TOKEN_COMMENT,
} TokenKind;

typedef struct {
    TokenKind kind;
    char *text;
    int offset, end; /* In bytes; `end` is just past the token. */
    int line, last_line;
    int column;       /* In bytes, from 1. */
    int depth;        /* How many #if lines are open before it. */
    bool starts_line; /* Only spaces and comments come before it on its line. */
    bool unclosed;    /* A literal or comment that never ends: it is cut at the end of its line. */
} Token;

void token_free(void *data);

/* The Tokens of a text in order, comments among them. A comment in the middle of a directive is
 * part of that directive, and is also listed after it. */
GPtrArray *lex(const char *text);

/* The Tokens of a directive after its #, without comments. Positions count from after the #. */
GPtrArray *lex_directive(const Token *directive);

/* Whether those words, joined by single spaces, match a regular expression. */
bool directive_matches(const Token *directive, const char *pattern);

/* The name between the quotes or angle brackets of an #include; "" if it has neither; NULL for any
 * other token. The caller frees it. */
char *included_name(const Token *token);

#define INLINE_WORDS "inline __inline __inline__"

/* These accept NULL. `words` are separated by single spaces: "( [ {". */
bool token_is(const Token *token, const char *text);
bool token_among(const Token *token, const char *words);
bool is_keyword(const Token *token);
bool is_type_keyword(const Token *token);      /* int, struct... */
bool is_specifier_keyword(const Token *token); /* Those, and static, const, typedef... */
bool is_identifier(const Token *token);        /* A name that is not a keyword. */
bool is_code(const Token *token);              /* Not a directive, a comment or disabled. */

/* ---- Lists of Tokens. Any closing bracket closes the last that was opened. ---- */

/* NULL outside the list. */
const Token *nth_token(const GPtrArray *tokens, int index);

/* From `index` on, the first of `words` that is outside brackets, or the bracket that closes what
 * `index` is in; or else `end`. */
int find_outside(const GPtrArray *tokens, int index, int end, const char *words);

/* The index after a token, or after all that it encloses if it opens a bracket. */
int skip_group(const GPtrArray *tokens, int index);

/* The innermost bracket that is open at `index`, from `first` on; or -1. */
int find_opening(const GPtrArray *tokens, int index, int first);
