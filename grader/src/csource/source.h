/* This folder reads C text without a compiler or a preprocessor, since much of it does not compile.
 * lexer.c cuts it into tokens, outline.c groups those into top-level items, and names.c says what
 * each item declares. A damaged item keeps its damage to itself, so its neighbours can be rescued.
 */
#pragma once

#include "csource/lexer.h"

typedef enum {
    NAME_FUNCTION,
    NAME_VARIABLE,
    NAME_TYPE,
    NAME_TAG, /* Of a struct, union or enum. */
    NAME_ENUMERATOR,
    NAME_MACRO,
} NameKind;

typedef struct {
    char *text;
    NameKind kind;
    int token;       /* The token that declares it; for a macro, the directive. */
    bool is_defined; /* False for a prototype, an extern variable or a tag without members. */
} Name;

typedef enum {
    ITEM_FUNCTION,    /* A definition, or a macro call with a body: Test(a, b) { }. */
    ITEM_DECLARATION, /* Prototypes, variables and types. */
    ITEM_DIRECTIVE,   /* With what it disables. Directives inside another item belong to it. */
    ITEM_JUNK,
} ItemKind;

typedef enum {
    DAMAGE_NONE,
    DAMAGE_MISSING_SEMICOLON,
    DAMAGE_MISSING_BRACE,
    DAMAGE_EXTRA_BRACE,  /* Or one that comes too early. */
    DAMAGE_OPEN_BRACKET, /* A declaration never closes a ( or a [. */
} Damage;

typedef struct {
    ItemKind kind;
    Damage damage;
    int first, last; /* Its tokens, both included. */
    int body;        /* For a function, the token after its header: normally the opening brace. */
    int line, last_line;
    bool is_static, is_inline;
    bool returns_pointer;
    GPtrArray *names; /* Name: what it declares. A function has exactly one. */
    GStrv mentions;   /* Its other identifiers, once each, without those after . or -> */
} Item;

typedef struct {
    char *text;
    GPtrArray *tokens;   /* Token, without comments. */
    GPtrArray *comments; /* Token */
    GPtrArray *items;    /* Item, in order. Each of `tokens` is in exactly one. */
} Source;

Source *source_parse(const char *text);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* NULL outside the text. */
const Token *source_token(const Source *source, int index);

/* The first item that defines a function, variable, type, enumerator or macro, or NULL. */
const Item *source_definition(const Source *source, const char *name);

/* The last token that starts at or before a place, or else the first; -1 if there is none. */
int source_token_at(const Source *source, int line, int column);

/* The item that holds a token, or NULL. */
const Item *source_item_of(const Source *source, int token);

/* Whether an #if other than the file's include guard may leave a token out. */
bool is_conditional(const Source *source, const Token *token);

/* The text from token `first` to token `last`, as written. The caller frees it. */
char *source_slice(const Source *source, int first, int last);

/* The first name that an item declares, or "". */
const char *item_name(const Item *item);

/* How an item declares a name other than as a tag, or NULL. */
const Name *item_declares(const Item *item, const char *name);

/* Whether two items are the same but for spacing and comments. */
bool items_equal(const Source *a, const Item *in_a, const Source *b, const Item *in_b);

/* The token at which a function's body starts to define `name` as a nested function, or -1. */
int item_nested_function(const Source *source, const Item *item, const char *name);
