#include "csource/header.h"

/* Bounds on looking ahead, which keep the work linear whatever the text. */
enum { LONGEST_TYPE = 16, LONGEST_PARAMETERS = 300 };

Code code_between(const Source *source, int first, int last) {
    Code code = {g_ptr_array_new(), .indexes = g_new(int, last - first + 2)};
    for (int index = first; index <= last; index++) {
        if (is_code(source_token(source, index))) {
            g_ptr_array_add(code.tokens, source->tokens->pdata[index]);
            code.indexes[code.count++] = index;
        }
    }
    return code;
}

void code_clear(Code *code) {
    g_ptr_array_unref(code->tokens);
    g_free(code->indexes);
}

const Token *code_at(const Code *code, int position) {
    return nth_token(code->tokens, position);
}

/* The position after the parenthesis that closes this one, or of what shows it to be missing. */
static int skip_parentheses(const Code *code, int open) {
    int position = open;
    for (int depth = 0; position < MIN(code->count, open + LONGEST_PARAMETERS); position++) {
        const Token *token = code_at(code, position);
        depth += token_is(token, "(") - token_is(token, ")");
        if (depth == 0 || token_among(token, "{ } ;")) {
            return position + (depth == 0);
        }
    }
    return position;
}

int skip_attribute(const Code *code, int position) {
    const bool is_attribute =
        token_is(code_at(code, position + 1), "(") &&
        token_among(code_at(code, position),
                    "__attribute__ _Alignas _Atomic typeof __typeof__ asm __asm__ __asm");
    return is_attribute ? skip_parentheses(code, position + 1) : position;
}

static bool continues_type(const Token *token) {
    return token_among(token, "* [ ]") || is_specifier_keyword(token) || is_identifier(token);
}

/* Whether a line starts a type although the words before it already made one. */
static bool restarts_type(const Code *code, int position) {
    const Token *token = code_at(code, position);
    return token->starts_line && is_identifier(code_at(code, position - 1)) &&
           starts_declaration(code, position);
}

/* The position of the parenthesis that opens a function's first parameter list, or -1. */
static int find_parameters(const Code *code, int start) {
    int position = start;
    for (int words = 0; words < LONGEST_TYPE && position < code->count; words++) {
        const Token *token = code_at(code, position);
        const bool groups = token_is(token, "(") && token_is(code_at(code, position + 1), "*");
        if (skip_attribute(code, position) > position) {
            position = skip_attribute(code, position);
        } else if (token_is(token, "(") && !groups) {
            return position > start && is_identifier(code_at(code, position - 1)) ? position : -1;
        } else if (position > start
                       ? (groups || continues_type(token)) && !restarts_type(code, position)
                       : token->kind == TOKEN_NAME && continues_type(token)) {
            position++;
        } else {
            return -1;
        }
    }
    return -1;
}

/* Old-style definitions declare their parameters between the parenthesis and the brace. */
static int skip_old_parameters(const Code *code, int open, int end) {
    if (!is_identifier(code_at(code, open + 1)) || !token_among(code_at(code, open + 2), ", )") ||
        !starts_declaration(code, end)) {
        return end;
    }
    for (int position = end; position < end + LONGEST_PARAMETERS; position++) {
        if (token_among(code_at(code, position), "{ } = (")) {
            const bool opens_body = token_is(code_at(code, position), "{") &&
                                    token_is(code_at(code, position - 1), ";");
            return opens_body ? position : end;
        }
    }
    return end;
}

/* Passes what may lie between parameters and a body: the rest of a type such as `(*f(void))[3]`,
 * a parenthesis too many, a semicolon too many, or Java's `throws`. */
static int find_body(const Code *code, int end) {
    int position = end;
    for (int steps = 0; steps < LONGEST_TYPE; steps++) {
        const Token *token = code_at(code, position);
        if (token_is(token, "(") || skip_attribute(code, position) > position) {
            position = skip_parentheses(code, position + !token_is(token, "("));
        } else if (token_among(token, ") [ ] throws") ||
                   token_among(code_at(code, position - 1), "[ throws")) {
            position++;
        } else {
            break;
        }
    }
    position += token_is(code_at(code, position), ";");
    return token_is(code_at(code, position), "{") ? position : end;
}

/* Parameters that are never closed must not run into the header of the next function. */
static bool swallows_header(const Code *code, int open, int end) {
    for (int position = open + 1; position < end; position++) {
        const Token *token = code_at(code, position);
        if (token->starts_line && token->column == 1 && find_parameters(code, position) > 0) {
            return !token_is(code_at(code, position - 1), ",") &&
                   !token_is(code_at(code, position - 1), "(");
        }
    }
    return false;
}

Header read_header(const Code *code, int start) {
    const int open = find_parameters(code, start);
    const int close = open < 0 ? -1 : skip_parentheses(code, open);
    if (open < 0 || swallows_header(code, open, close)) {
        return (Header){0};
    }
    const int end = find_body(code, skip_old_parameters(code, open, close));
    return (Header){.found = true,
                    .has_type = open - 1 > start,
                    .has_body = token_is(code_at(code, end), "{"),
                    .name = open - 1,
                    .end = end};
}

bool starts_declaration(const Code *code, int position) {
    const Token *token = code_at(code, position);
    if (!is_identifier(token)) {
        return is_specifier_keyword(token);
    }
    int next = position + 1;
    while (token_is(code_at(code, next), "*") && next < position + LONGEST_TYPE) {
        next++;
    }
    const Token *word = code_at(code, next);
    return (is_identifier(word) || is_specifier_keyword(word)) &&
           word->line == code_at(code, next - 1)->line;
}

bool starts_function(const Code *code, int position) {
    const Token *token = code_at(code, position);
    const Token *before = code_at(code, position - 1);
    if (token->kind != TOKEN_NAME || !(token->starts_line || token_among(before, "; { }"))) {
        return false;
    }
    const Header header = read_header(code, position);
    const bool follows_type = is_specifier_keyword(before) || token_is(before, "*") ||
                              (is_identifier(before) && !header.has_type);
    return header.has_body && !follows_type && (header.has_type || token->column == 1);
}

int item_nested_function(const Source *source, const Item *item, const char *name) {
    g_auto(Code) code = code_between(source, item->body, item->last);
    for (int position = 1; item->kind == ITEM_FUNCTION && position < code.count; position++) {
        if (starts_function(&code, position) &&
            token_is(code_at(&code, read_header(&code, position).name), name)) {
            return code.indexes[position];
        }
    }
    return -1;
}
