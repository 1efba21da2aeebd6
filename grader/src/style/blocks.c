#include "style/blocks.h"

enum { MAX_DEPTH = 200 };

typedef struct {
    const Source *source;
    const Item *function;
    int index;
    int conditionals; /* How many #if are open. */
    int depth;
    bool follows_macro; /* The next statement may be the body of a macro. */
    GPtrArray *blocks;
} Reader;

static void read_statement(Reader *reader, Block *block, const Token **anchor);

static void block_free(void *data) {
    Block *block = data;
    g_ptr_array_unref(block->aligned);
    g_ptr_array_unref(block->loose);
    g_free(block);
}

static Block *open_block(Reader *reader, const Token *opener) {
    const bool is_sound = reader->function->damage == DAMAGE_NONE;
    Block *block = g_new(Block, 1);
    block->opener = is_sound ? opener : source_token(reader->source, reader->function->first);
    block->aligned = g_ptr_array_new();
    block->loose = g_ptr_array_new();
    g_ptr_array_add(reader->blocks, block);
    return block;
}

static const Token *peek(const Reader *reader, int ahead) {
    const int index = reader->index + ahead;
    return index <= reader->function->last ? source_token(reader->source, index) : NULL;
}

static int conditional_change(const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    const Token *verb = words->len > 0 ? words->pdata[0] : NULL;
    return token_among(verb, "if ifdef ifndef") - token_is(verb, "endif");
}

/* Returns the token at hand, and moves on to the next that is code. */
static const Token *take(Reader *reader) {
    const Token *taken = peek(reader, 0);
    reader->index++;
    for (const Token *token; (token = peek(reader, 0)) && !is_code(token); reader->index++) {
        reader->conditionals += token->kind == TOKEN_DIRECTIVE ? conditional_change(token) : 0;
    }
    return taken;
}

/* Skips one token, or all that a bracket encloses. */
static void skip_term(Reader *reader) {
    int open = 0;
    do {
        const Token *token = take(reader);
        open += token_among(token, "( [ {") - token_among(token, ") ] }");
    } while (open > 0 && peek(reader, 0) != NULL);
}

static bool skip_label(Reader *reader) {
    const Token *first = peek(reader, 0);
    if (!token_among(first, "case default") &&
        !(is_identifier(first) && token_is(peek(reader, 1), ":"))) {
        return false;
    }
    while (peek(reader, 0) != NULL && !token_among(take(reader), ": ;")) {
    }
    return true;
}

/* `anchor` is on the last line that a statement or a case started: it opens whatever follows. */
static void read_braces(Reader *reader, const Token *opener) {
    Block *shared = open_block(reader, opener);
    Block *block = shared;
    const Token *anchor = opener;
    take(reader);
    while (peek(reader, 0) != NULL && !token_is(peek(reader, 0), "}")) {
        const Token *first = peek(reader, 0);
        if (!skip_label(reader)) {
            read_statement(reader, block, &anchor);
        } else if (is_keyword(first) && peek(reader, 0) != NULL) {
            /* A case that starts on its label's line has a column of its own. */
            block = peek(reader, 0)->starts_line ? shared : open_block(reader, opener);
            anchor = first->starts_line ? first : anchor;
        }
    }
    take(reader);
}

static void read_body(Reader *reader, const Token *opener) {
    while (skip_label(reader)) {
    }
    if (token_is(peek(reader, 0), "{")) {
        read_braces(reader, opener);
    } else if (peek(reader, 0) != NULL && !token_is(peek(reader, 0), "}")) {
        read_statement(reader, open_block(reader, opener), &opener);
    }
}

static void read_controlled(Reader *reader, const Token *opener) {
    take(reader);
    if (token_is(peek(reader, 0), "(")) {
        skip_term(reader);
    }
    read_body(reader, opener);
}

static void read_else_chain(Reader *reader, const Token *opener) {
    while (token_is(peek(reader, 0), "else")) {
        const Token *word = take(reader);
        opener = word->starts_line ? word : opener;
        if (!token_is(peek(reader, 0), "if")) {
            read_body(reader, opener);
            return;
        }
        opener = peek(reader, 0)->starts_line ? peek(reader, 0) : opener;
        read_controlled(reader, opener);
    }
}

static void read_do(Reader *reader, const Token *opener) {
    take(reader);
    read_body(reader, opener);
    if (token_is(peek(reader, 0), "while")) {
        take(reader);
        skip_term(reader);
    }
}

/* An expression or a declaration; or else a macro or a nested function, and its braces. */
static void read_plain(Reader *reader, const Token *opener) {
    const bool is_named = is_identifier(peek(reader, 0));
    bool is_header = is_named || is_specifier_keyword(peek(reader, 0));
    for (int terms = 1; peek(reader, 0) != NULL; terms++) {
        const bool is_call = token_is(peek(reader, 0), "(");
        is_header &= !token_is(peek(reader, 0), "=");
        skip_term(reader);
        const Token *next = peek(reader, 0);
        if (token_is(next, "{") && is_header && (is_call || (is_named && terms == 1))) {
            read_braces(reader, opener);
            return;
        }
        const bool is_macro = is_named && terms == 2 && is_call && is_identifier(next);
        if (is_macro || token_among(next, "; } if else for while do switch return case")) {
            reader->follows_macro = !token_among(next, "; }");
            return;
        }
    }
}

static void note_start(Reader *reader, Block *block) {
    const Token *first = peek(reader, 0);
    const bool is_loose = reader->follows_macro || reader->conditionals > 0 ||
                          reader->function->damage != DAMAGE_NONE;
    g_ptr_array_add(is_loose ? block->loose : block->aligned, (void *)first);
}

static void read_by_kind(Reader *reader, const Token *opener) {
    const Token *first = peek(reader, 0);
    if (token_is(first, "{")) {
        read_braces(reader, opener);
        /* After a case's braces, its break goes with either the braces or the statements. */
        reader->index += token_is(peek(reader, 0), "break") && token_is(peek(reader, 1), ";");
    } else if (token_is(first, "if")) {
        read_controlled(reader, opener);
        read_else_chain(reader, opener);
    } else if (token_is(first, "else")) {
        read_else_chain(reader, opener);
    } else if (token_among(first, "for while switch")) {
        read_controlled(reader, opener);
    } else if (token_is(first, "do")) {
        read_do(reader, opener);
    } else if (!token_is(first, ";")) {
        read_plain(reader, opener);
    }
}

static void read_statement(Reader *reader, Block *block, const Token **anchor) {
    const Token *first = peek(reader, 0);
    if (reader->depth == MAX_DEPTH) {
        skip_term(reader);
        return;
    }
    if (first->starts_line && !token_among(first, "{ ; else")) {
        note_start(reader, block);
        *anchor = first;
    }
    reader->follows_macro = false;
    reader->depth++;
    read_by_kind(reader, *anchor);
    reader->depth--;
    if (token_is(peek(reader, 0), ";")) {
        take(reader);
    }
}

GPtrArray *find_blocks(const Source *source, const Item *function) {
    Reader reader = {source, function, .index = function->body};
    reader.blocks = g_ptr_array_new_with_free_func(block_free);
    read_braces(&reader, source_token(source, function->first));
    return reader.blocks;
}
