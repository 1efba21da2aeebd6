/* Recognises where functions and declarations start. Only this folder includes it. */
#pragma once

#include "csource/source.h"

/* A stretch of tokens as the compiler's parser sees it: without directives. */
typedef struct {
    GPtrArray *tokens;
    int count;
    int *indexes; /* Of each in the source's tokens. */
} Code;

Code code_between(const Source *source, int first, int last);
void code_clear(Code *code);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Code, code_clear)

/* NULL outside the stretch. */
const Token *code_at(const Code *code, int position);

/* The position after an attribute, or something of that form, that starts here; else `position`. */
int skip_attribute(const Code *code, int position);

/* What a function's header is made of. It is only `found` if parameters follow a name. */
typedef struct {
    bool found;
    bool has_type;
    bool has_body; /* An opening brace is at `end`. */
    int name;
    int end; /* The position after the header. */
} Header;

Header read_header(const Code *code, int start);

/* Whether a declaration with a type of its own seems to start here. */
bool starts_declaration(const Code *code, int position);

/* Whether a function's definition surely starts here. */
bool starts_function(const Code *code, int position);
