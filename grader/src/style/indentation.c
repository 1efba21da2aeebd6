#include "style/indentation.h"

#include "base/list.h"
#include "style/blocks.h"

enum { CANDIDATES = 8 }; /* A block's column is looked for among its first statements. */

typedef struct {
    const char *text;
    int tab_width;
} View;

/* The two differ when a comment comes before the code on its line. */
typedef struct {
    int margin, code;
    bool ends_comment; /* The line starts inside a comment, so it says nothing. */
} Columns;

typedef struct {
    int count;
    Misindentation first;
} Faults;

static int width_between(const View *view, const char *start, const char *end) {
    int width = 0;
    for (const char *at = start; at < end; at++) {
        width += *at == '\t' ? view->tab_width - width % view->tab_width : (*at & 0xC0) != 0x80;
    }
    return width;
}

static Columns columns_of(const View *view, const Token *token) {
    const char *code = view->text + token->offset;
    const char *line = code - (token->column - 1);
    const char *margin = line + strspn(line, " \t");
    return (Columns){width_between(view, line, margin), width_between(view, line, code),
                     margin < code && strncmp(margin, "/*", 2) != 0};
}

static void add_faults(Faults *faults, Faults more) {
    if (more.count > 0 && (faults->count == 0 || more.first.line < faults->first.line)) {
        faults->first = more.first;
    }
    faults->count += more.count;
}

static Faults find_shallow(const View *view, const GPtrArray *statements, const Token *opener) {
    Faults faults = {0};
    const int floor = columns_of(view, opener).margin;
    FOR_EACH (const Token, statement, statements) {
        const Columns columns = columns_of(view, statement);
        if (!columns.ends_comment && columns.code <= floor) {
            add_faults(&faults, (Faults){1, {statement->line, opener->line, true}});
        }
    }
    return faults;
}

static Faults find_strays(const View *view, const Block *block, const Token *model, int column) {
    Faults faults = {0};
    FOR_EACH (const Token, statement, block->aligned) {
        const Columns columns = columns_of(view, statement);
        if (!columns.ends_comment && columns.code != column && columns.margin != column) {
            add_faults(&faults, (Faults){1, {statement->line, model->line, false}});
        }
    }
    return faults;
}

static Faults fewer(Faults a, Faults b) {
    return b.count < a.count ? b : a;
}

/* The statements that leave the column which most of the block keeps. */
static Faults find_ragged(const View *view, const Block *block) {
    Faults best = {.count = block->aligned->len > 0 ? G_MAXINT : 0};
    for (guint i = 0; i < MIN(block->aligned->len, CANDIDATES) && best.count > 0; i++) {
        const Token *model = block->aligned->pdata[i];
        const Columns columns = columns_of(view, model);
        best = fewer(best, find_strays(view, block, model, columns.code));
        best = fewer(best, find_strays(view, block, model, columns.margin));
    }
    return best;
}

static Faults find_faults(const View *view, const GPtrArray *blocks) {
    Faults faults = {0};
    FOR_EACH (const Block, block, blocks) {
        add_faults(&faults, find_shallow(view, block->aligned, block->opener));
        add_faults(&faults, find_shallow(view, block->loose, block->opener));
        add_faults(&faults, find_ragged(view, block));
    }
    return faults;
}

Misindentation check_indentation(const Source *source, const Item *function) {
    static const int tab_widths[] = {4, 8, 2, 3, 5, 6, 7};
    g_autoptr(GPtrArray) blocks = find_blocks(source, function);
    Faults best = {.count = G_MAXINT};
    for (size_t i = 0; i < G_N_ELEMENTS(tab_widths) && best.count > 0; i++) {
        best = fewer(best, find_faults(&(View){source->text, tab_widths[i]}, blocks));
    }
    return best.first;
}
