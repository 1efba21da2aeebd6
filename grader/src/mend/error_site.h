/* What the files that guess at typos share. An ErrorSite is a place where there seems to be a typo,
 * with the Guesses at what was meant, the likeliest first. */
#pragma once

#include "csource/grammar.h"
#include "mend/repair.h"

/* What is `written` for a typo in an #include, which all the code of its file answers for. */
#define INCLUDE_TYPO "#include"

typedef struct {
    Repair *repair;
    Typo *typo;
    bool is_far; /* The layout speaks against it, so only the tests may choose it. */
} Guess;

typedef struct {
    const Draft *draft;
    const Unit *unit;
    const Copy *copy;
    const Item *item;
    const Vocabulary *vocabulary; /* Only while the guesses are being made. */
    gsize *effort;                /* How many bytes the grammar has read in search of typos. */
    char *key;                    /* Names this try, so that it is made once. */
    GPtrArray *guesses;           /* Guess */
    int line, last_line;          /* Where a right guess leaves the compiler nothing to say. */
    bool needs_proof;             /* A guess only stands if the compiler then complains less. */
} ErrorSite;

/* ---- Guessing (error_site.c) ---- */

/* Adds a guess, for its edits to be added. The first of them is the one that is shown. Two typos
 * are the same mistake if they agree in what was `written` and what was `meant`. */
Guess *add_guess(ErrorSite *site, const char *written, const char *meant);
void guess_free(Guess *guess);

/* Adds a guess that puts `text` in place of tokens `first` to `last`, or before `first` if `last`
 * is just before it. */
Guess *guess_text(ErrorSite *site, int first, int last, const char *text);

/* Makes sure that a name of the C library, which a guess brings in, is declared. */
void guess_needs(const ErrorSite *site, const Guess *guess, const char *name);

/* For code that compiles: offers the guess that was just made, and drops it unless it is wanted. */
void offer_guess(ErrorSite *site);

/* The first error from `line` to `last_line` of the site's file, or NULL. */
const Diagnostic *error_between(const ErrorSite *site, int line, int last_line);

/* ---- Finding one's way among the site's tokens (error_site.c) ---- */

/* NULL outside the file. */
const Token *token_at(const ErrorSite *site, int index);

/* Whether the tokens from here on are these words, which single spaces separate. */
bool reads_as(const ErrorSite *site, int index, const char *words);

/* The first of some words from here on, brackets skipped; or else the bracket that closes around
 * them, or the item's last token. */
int find_outside_brackets(const ErrorSite *site, int index, const char *words);

/* The bracket that closes this one; and the one that opens around a token, or -1. */
int closing_of(const ErrorSite *site, int opening);
int opening_around(const ErrorSite *site, int index);

/* Whether the student, the exam or the C library declares a name outside functions. The constants
 * and types of another C file than `user` do not count. */
bool is_known_name(const Draft *draft, const Copy *user, const char *name);

/* ---- Variables and their types (variables.c) ---- */

/* The last token before `before` at which the site's function declares a name, or -1. */
int find_local(const ErrorSite *site, const char *name, int before);

/* A likely type for the value of some tokens, such as "double" or "int *". The caller frees it. */
char *type_of_value(const ErrorSite *site, int first, int last);

/* Whether a variable is first given a value here, and is read later. */
bool is_new_variable(const ErrorSite *site, int use);

/* Declares a variable that is unknown where it is used, or widens its scope. */
void guess_declaration(ErrorSite *site, int use);

/* ---- Names (spelling.c) ---- */

/* The one of some names that a word is clearly a misspelling of, or NULL. */
const char *nearest_name(const char *word, const GPtrArray *names);
const char *nearest_keyword(const char *word);

/* The members of every struct. The list does not own them. */
GPtrArray *member_names(const Draft *draft);

void guess_defined_name(ErrorSite *site);
void guess_unknown_name(ErrorSite *site, int use);
void guess_member(ErrorSite *site, int member);

/* ---- Other languages (other_languages.c) ---- */

void guess_translation(ErrorSite *site);
void guess_valid_translation(ErrorSite *site);

/* ---- Notation (notation.c) ---- */

void guess_notation(ErrorSite *site);

/* ---- Types (written_types.c) ---- */

void guess_surplus_struct(ErrorSite *site);
void guess_shared_star(ErrorSite *site);
void guess_late_struct(ErrorSite *site);

/* ---- Punctuation (punctuation.c) ---- */

void guess_comment_end(ErrorSite *site);
void guess_punctuation(ErrorSite *site);

/* Sets aside the statement around a token. */
void guess_removal(ErrorSite *site, int token);

/* ---- What is grammatical, but misused (misuse.c) ---- */

void guess_include(ErrorSite *site);
void guess_macro(ErrorSite *site);
void guess_valid_macro(ErrorSite *site);
void guess_misuse(ErrorSite *site, const Diagnostic *error, int token);

/* ---- Headers and calls (parameters.c) ---- */

void guess_signature(ErrorSite *site);
void guess_prototype(ErrorSite *site);
void guess_arguments(ErrorSite *site);
void guess_references(ErrorSite *site);
void guess_last_arguments(ErrorSite *site, int call);
void guess_result_type(ErrorSite *site, int token);

/* ---- The source of an error ----
 *
 * Decides what a compile error is to be blamed on, and takes that out. */

/* `copy` is NULL if none of the student's text is to blame. */
typedef struct {
    const Copy *copy;
    const Item *item;
    const Token *token;      /* Where the error is. It may be a comment that never ends. */
    const Diagnostic *error; /* The unit's first, or NULL. */
} ErrorSource;

ErrorSource find_error_source(const Draft *draft, const Unit *unit);

/* Mends an error source or sets it aside, and says why. */
void remove_error_source(Repair *repair, const Unit *unit, const ErrorSource *origin);
