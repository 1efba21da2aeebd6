#include "checks/indentation.h"

#include "base/list.h"
#include "csource/source.h"

/* The blocks of a function, as far as its indentation depends on them. */

typedef struct {
    const Token *opener; /* It is on the line that opens the block. */
    GPtrArray *aligned;  /* Token: the statements that start a line and must share a column. */
    GPtrArray *loose;    /* Token: those that an #if or a macro may have pushed further in. */
} Block;

enum { MAX_DEPTH = 200 };

typedef struct {
    const Source *source;
    const Item *function;
    int index;
    int conditionals; /* How many #if are open. */
    int depth;
    bool follows_macro; /* The next statement may be the body of a macro. */
    GPtrArray *blocks;
} IndentReader;

static void read_statement(IndentReader *reader, Block *block, const Token **anchor);

static void block_free(void *data) {
    Block *block = data;
    g_ptr_array_unref(block->aligned);
    g_ptr_array_unref(block->loose);
    g_free(block);
}

static Block *open_block(IndentReader *reader, const Token *opener) {
    const bool is_sound = reader->function->damage == DAMAGE_NONE;
    Block *block = g_new(Block, 1);
    block->opener = is_sound ? opener : source_token(reader->source, reader->function->first);
    block->aligned = g_ptr_array_new();
    block->loose = g_ptr_array_new();
    g_ptr_array_add(reader->blocks, block);
    return block;
}

static const Token *peek(const IndentReader *reader, int ahead) {
    const int index = reader->index + ahead;
    return index <= reader->function->last ? source_token(reader->source, index) : NULL;
}

static int conditional_change(const Token *directive) {
    g_autoptr(GPtrArray) words = lex_directive(directive);
    const Token *verb = words->len > 0 ? words->pdata[0] : NULL;
    return token_among(verb, "if ifdef ifndef") - token_is(verb, "endif");
}

/* Returns the token at hand, and moves on to the next that is code. */
static const Token *take(IndentReader *reader) {
    const Token *taken = peek(reader, 0);
    reader->index++;
    for (const Token *token; (token = peek(reader, 0)) && !is_code(token); reader->index++) {
        reader->conditionals += token->kind == TOKEN_DIRECTIVE ? conditional_change(token) : 0;
    }
    return taken;
}

/* Skips one token, or all that a bracket encloses. */
static void skip_term(IndentReader *reader) {
    int open = 0;
    do {
        const Token *token = take(reader);
        open += token_among(token, "( [ {") - token_among(token, ") ] }");
    } while (open > 0 && peek(reader, 0) != NULL);
}

static bool skip_label(IndentReader *reader) {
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
static void read_braces(IndentReader *reader, const Token *opener) {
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

static void read_body(IndentReader *reader, const Token *opener) {
    while (skip_label(reader)) {
    }
    if (token_is(peek(reader, 0), "{")) {
        read_braces(reader, opener);
    } else if (peek(reader, 0) != NULL && !token_is(peek(reader, 0), "}")) {
        read_statement(reader, open_block(reader, opener), &opener);
    }
}

static void read_controlled(IndentReader *reader, const Token *opener) {
    take(reader);
    if (token_is(peek(reader, 0), "(")) {
        skip_term(reader);
    }
    read_body(reader, opener);
}

static void read_else_chain(IndentReader *reader, const Token *opener) {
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

static void read_do(IndentReader *reader, const Token *opener) {
    take(reader);
    read_body(reader, opener);
    if (token_is(peek(reader, 0), "while")) {
        take(reader);
        skip_term(reader);
    }
}

/* An expression or a declaration; or else a macro or a nested function, and its braces. */
static void read_plain(IndentReader *reader, const Token *opener) {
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

static void note_start(IndentReader *reader, Block *block) {
    const Token *first = peek(reader, 0);
    const bool is_loose = reader->follows_macro || reader->conditionals > 0 ||
                          reader->function->damage != DAMAGE_NONE;
    g_ptr_array_add(is_loose ? block->loose : block->aligned, (void *)first);
}

static void read_by_kind(IndentReader *reader, const Token *opener) {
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

static void read_statement(IndentReader *reader, Block *block, const Token **anchor) {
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

/* The Blocks of a function. The body of an if or a loop is one, with or without braces. Where the
 * function's braces do not balance, its statements are only held against its header. */
static GPtrArray *find_blocks(const Source *source, const Item *function) {
    IndentReader reader = {source, function, .index = function->body};
    reader.blocks = g_ptr_array_new_with_free_func(block_free);
    read_braces(&reader, source_token(source, function->first));
    return reader.blocks;
}

enum { CANDIDATES = 8 }; /* A block's column is looked for among its first statements. */

typedef struct {
    const char *text;
    int tab_width;
} TabView;

/* The two differ when a comment comes before the code on its line. */
typedef struct {
    int margin, code;
    bool ends_comment; /* The line starts inside a comment, so it says nothing. */
} Margins;

typedef struct {
    int count;
    Misindentation first;
} Faults;

static int width_between(const TabView *view, const char *start, const char *end) {
    int width = 0;
    for (const char *at = start; at < end; at++) {
        width += *at == '\t' ? view->tab_width - width % view->tab_width : (*at & 0xC0) != 0x80;
    }
    return width;
}

static Margins columns_of(const TabView *view, const Token *token) {
    const char *code = view->text + token->offset;
    const char *line = code - (token->column - 1);
    const char *margin = line + strspn(line, " \t");
    return (Margins){width_between(view, line, margin), width_between(view, line, code),
                     margin < code && strncmp(margin, "/*", 2) != 0};
}

static void add_faults(Faults *faults, Faults more) {
    if (more.count > 0 && (faults->count == 0 || more.first.line < faults->first.line)) {
        faults->first = more.first;
    }
    faults->count += more.count;
}

static Faults find_shallow(const TabView *view, const GPtrArray *statements, const Token *opener) {
    Faults faults = {0};
    const int floor = columns_of(view, opener).margin;
    FOR_EACH (const Token, statement, statements) {
        const Margins columns = columns_of(view, statement);
        if (!columns.ends_comment && columns.code <= floor) {
            add_faults(&faults, (Faults){1, {statement->line, opener->line, true, false}});
        }
    }
    return faults;
}

static Faults find_strays(const TabView *view, const Block *block, const Token *model, int column) {
    Faults faults = {0};
    FOR_EACH (const Token, statement, block->aligned) {
        const Margins columns = columns_of(view, statement);
        if (!columns.ends_comment && columns.code != column && columns.margin != column) {
            add_faults(&faults, (Faults){1, {statement->line, model->line, false, false}});
        }
    }
    return faults;
}

static Faults fewer(Faults a, Faults b) {
    return b.count < a.count ? b : a;
}

/* The statements that leave the column which most of the block keeps. */
static Faults find_ragged(const TabView *view, const Block *block) {
    Faults best = {.count = block->aligned->len > 0 ? G_MAXINT : 0};
    for (guint i = 0; i < MIN(block->aligned->len, CANDIDATES) && best.count > 0; i++) {
        const Token *model = block->aligned->pdata[i];
        const Margins columns = columns_of(view, model);
        best = fewer(best, find_strays(view, block, model, columns.code));
        best = fewer(best, find_strays(view, block, model, columns.margin));
    }
    return best;
}

static Faults find_faults(const TabView *view, const GPtrArray *blocks) {
    Faults faults = {0};
    FOR_EACH (const Block, block, blocks) {
        add_faults(&faults, find_shallow(view, block->aligned, block->opener));
        add_faults(&faults, find_shallow(view, block->loose, block->opener));
        add_faults(&faults, find_ragged(view, block));
    }
    return faults;
}

static bool is_crammed(const Source *source, const Item *function) {
    enum { MOST_ON_ONE_LINE = 2 };
    int statements = 0;
    int parentheses = 0;
    for (int index = function->body + 1; index < function->last; index++) {
        const Token *token = source_token(source, index);
        parentheses += token_is(token, "(") - token_is(token, ")");
        statements += parentheses == 0 && token_among(token, "; if for while switch");
        if (token->line != source_token(source, function->body + 1)->line &&
            !token_is(token, "}")) {
            return false;
        }
    }
    return statements > MOST_ON_ONE_LINE;
}

Misindentation check_indentation(const Source *source, const Item *function) {
    if (is_crammed(source, function)) {
        return (Misindentation){source_token(source, function->body + 1)->line, .is_crammed = true};
    }
    static const int tab_widths[] = {4, 8, 2, 3, 5, 6, 7};
    g_autoptr(GPtrArray) blocks = find_blocks(source, function);
    Faults best = {.count = G_MAXINT};
    for (size_t i = 0; i < G_N_ELEMENTS(tab_widths) && best.count > 0; i++) {
        best = fewer(best, find_faults(&(TabView){source->text, tab_widths[i]}, blocks));
    }
    return best.first;
}
