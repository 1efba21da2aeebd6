#include "checks/style.h"

#include "base/list.h"
#include "csource/source.h"
#include "csource/tree.h"

/* The blocks of a function, as far as its indentation depends on them. */

typedef struct {
    const Token *opener; /* It is on the line that opens the block. */
    GPtrArray *aligned;  /* Token: the statements that start a line and must share a column. */
    GPtrArray *loose;    /* Token: those that an #if or a macro may have pushed further in. */
} Block;

typedef struct {
    const Tree *tree;
    GPtrArray *blocks;
} IndentReader;

static void block_free(void *data) {
    Block *block = data;
    g_ptr_array_unref(block->aligned);
    g_ptr_array_unref(block->loose);
    g_free(block);
}

static bool is_damaged(const IndentReader *reader) {
    return reader->tree->function->damage != DAMAGE_NONE;
}

/* Where the function's braces do not balance, its statements are only held against its header. */
static Block *open_block(const IndentReader *reader, const Token *opener) {
    return LIST_ADD(reader->blocks, Block,
                    is_damaged(reader) ? tree_token(reader->tree, 0) : opener, g_ptr_array_new(),
                    g_ptr_array_new());
}

static const Token *first_of(const IndentReader *reader, const Node *node) {
    return node->first <= node->last ? tree_token(reader->tree, node->first) : NULL;
}

static const Token *if_it_starts_line(const Token *token, const Token *otherwise) {
    return token != NULL && token->starts_line ? token : otherwise;
}

static const Token *read_statement(const IndentReader *reader, const Node *node, Block *block,
                                   const Token *anchor);

/* A case that starts on its label's line has a column of its own. After a case's braces, its break
 * goes with either the braces or the statements. */
static void read_braces(const IndentReader *reader, const Node *braces, const Token *opener) {
    Block *shared = open_block(reader, opener);
    Block *block = shared;
    const Token *anchor = opener;
    const Node *before = NULL;
    FOR_EACH (const Node, node, braces->parts) {
        if (node_is(reader->tree, node, NODE_LABEL, "case default")) {
            const Token *next = tree_token(reader->tree, node->last + 1);
            block = next == NULL || next->starts_line ? shared : open_block(reader, opener);
            anchor = if_it_starts_line(first_of(reader, node), anchor);
        } else if (before == NULL || before->kind != NODE_BLOCK ||
                   !node_is(reader->tree, node, NODE_JUMP, "break")) {
            anchor = read_statement(reader, node, block, anchor);
        }
        before = node;
    }
}

/* The body of an if or a loop is a block, with or without braces. */
static void read_body(const IndentReader *reader, const Node *body, const Token *opener) {
    if (body->kind == NODE_BLOCK) {
        read_braces(reader, body, opener);
    } else {
        read_statement(reader, body, open_block(reader, opener), opener);
    }
}

static void read_if_chain(const IndentReader *reader, const Node *node, const Token *opener) {
    for (; node != NULL && node->kind == NODE_IF; node = node_part(node, 2)) {
        const Node *then = node_part(node, 1);
        opener = if_it_starts_line(first_of(reader, node), opener);
        read_body(reader, then, opener);
        opener = if_it_starts_line(tree_token(reader->tree, then->last + 1), opener);
    }
    if (node != NULL) {
        read_body(reader, node, opener);
    }
}

/* What follows a statement with no semicolon may be the body of a macro. */
static bool is_loose(const IndentReader *reader, const Node *node) {
    const Tree *tree = reader->tree;
    const bool follows_macro = node->parent->kind == NODE_BLOCK &&
                               !token_among(tree_token(tree, node->first - 1), "; { } :");
    return follows_macro || is_damaged(reader) ||
           first_of(reader, node)->depth > tree_token(tree, tree->body->first)->depth;
}

/* `anchor` is on the last line that a statement or a case started, and opens whatever follows.
 * Returns the next. */
static const Token *read_statement(const IndentReader *reader, const Node *node, Block *block,
                                   const Token *anchor) {
    const Token *first = first_of(reader, node);
    if (first != NULL && first->starts_line && node->kind != NODE_LABEL &&
        !token_among(first, "{ ;")) {
        g_ptr_array_add(is_loose(reader, node) ? block->loose : block->aligned, (void *)first);
        anchor = first;
    }
    if (node->kind == NODE_BLOCK) {
        read_braces(reader, node, anchor);
    } else if (node->kind == NODE_IF) {
        read_if_chain(reader, node, anchor);
    } else if (node->kind > NODE_IF) {
        read_body(reader, node->kind == NODE_SWITCH ? node_part(node, 1) : loop_body(node), anchor);
    }
    return anchor;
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

static bool is_crammed(const Tree *tree) {
    enum { MOST_ON_ONE_LINE = 2 };
    for (int i = tree->body->first + 1; i < tree->body->last; i++) {
        if (tree_token(tree, i)->line != tree_token(tree, tree->body->first + 1)->line &&
            !token_is(tree_token(tree, i), "}")) {
            return false;
        }
    }
    int statements = 0;
    FOR_EACH (const Node, node, tree->nodes) {
        const bool is_in_header = node->parent == NULL || (node->parent->kind == NODE_FOR &&
                                                           node != loop_body(node->parent));
        statements += node->kind >= NODE_DECLARATION && node->kind != NODE_LABEL &&
                      node->kind != NODE_BLOCK && !is_in_header && is_terminated(tree, node);
    }
    return statements > MOST_ON_ONE_LINE;
}

Misindentation check_indentation(const Source *source, const Item *function) {
    g_autoptr(Tree) tree = tree_parse(source, function);
    if (is_crammed(tree)) {
        return (Misindentation){tree_token(tree, tree->body->first + 1)->line, .is_crammed = true};
    }
    static const int tab_widths[] = {4, 8, 2, 3, 5, 6, 7};
    g_autoptr(GPtrArray) blocks = LIST_OF(block_free);
    read_braces(&(IndentReader){tree, blocks}, tree->body, tree_token(tree, 0));
    Faults best = {.count = G_MAXINT};
    for (size_t i = 0; i < G_N_ELEMENTS(tab_widths) && best.count > 0; i++) {
        best = fewer(best, find_faults(&(TabView){source->text, tab_widths[i]}, blocks));
    }
    return best.first;
}
