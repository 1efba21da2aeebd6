/* Finds where each top-level item ends. Braces that balance are always believed; only where they
 * do not are function headers and indentation used to guess what the writer meant. */
#include "base/list.h"
#include "csource/header.h"
#include "csource/names.h"

typedef struct {
    Code code;
    int *partner;       /* For a brace, the position of its partner or -1. */
    int *next_function; /* The first function that starts at or after each position. */
    int *next_stray;    /* Likewise, the first closing brace without a partner. */
    int class_end;      /* The brace that closes a Java class around everything, or -1. */
} Outline;

/* An item's extent, in positions of the code. */
typedef struct {
    ItemKind kind;
    Damage damage;
    int body, last;
} Extent;

static const Token *at(const Outline *outline, int position) {
    return code_at(&outline->code, position);
}

static bool opens_class(const Outline *outline, int brace) {
    return token_is(at(outline, brace), "{") && token_is(at(outline, brace - 2), "class");
}

/* A class's braces get no partners, so that what it wraps is read as top-level items. */
static void pair_braces(Outline *outline) {
    const int count = outline->code.count;
    g_autofree int *open = g_new(int, count + 1);
    int depth = 0;
    for (int position = 0; position < count; position++) {
        outline->partner[position] = -1;
        if (opens_class(outline, position) && depth == 0) {
            outline->class_end = token_is(at(outline, count - 1), "}") ? count - 1 : -1;
        } else if (token_is(at(outline, position), "{")) {
            open[depth++] = position;
        } else if (token_is(at(outline, position), "}") && depth > 0 &&
                   (position != outline->class_end || depth == 1)) {
            outline->partner[position] = open[--depth];
            outline->partner[open[depth]] = position;
        }
    }
}

/* The last brace goes to a function that lacks one only if no other function lies between. */
static void settle_class_end(Outline *outline) {
    const int open = outline->class_end < 0 ? -1 : outline->partner[outline->class_end];
    if (open >= 0 && outline->next_function[open] < outline->class_end) {
        outline->partner[open] = outline->partner[outline->class_end] = -1;
    }
}

static void index_landmarks(Outline *outline) {
    const int count = outline->code.count;
    outline->next_function[count] = outline->next_stray[count] = count;
    for (int position = count - 1; position >= 0; position--) {
        const bool is_stray = token_is(at(outline, position), "}") &&
                              outline->partner[position] < 0 && position != outline->class_end;
        outline->next_stray[position] = is_stray ? position : outline->next_stray[position + 1];
        outline->next_function[position] = starts_function(&outline->code, position)
                                               ? position
                                               : outline->next_function[position + 1];
    }
}

static bool is_indented(const Outline *outline, int start, int brace) {
    const Token *first = at(outline, brace + 1);
    return first != NULL && first->starts_line && first->column > at(outline, start)->column;
}

static bool is_at_margin(const Outline *outline, int start, int position) {
    const Token *token = at(outline, position);
    return token->starts_line && token->column <= at(outline, start)->column;
}

/* The last position of a block that is never closed. */
static int guess_block_end(const Outline *outline, int start, int brace) {
    const int limit = outline->next_function[brace + 1];
    for (int position = brace + 1; is_indented(outline, start, brace) && position < limit;
         position++) {
        if (is_at_margin(outline, start, position) && token_is(at(outline, position), "}")) {
            return position;
        }
        if (is_at_margin(outline, start, position) &&
            starts_declaration(&outline->code, position)) {
            return position - 1;
        }
    }
    return limit - 1;
}

/* The last closing brace without a partner before the next function, or -1. */
static int last_stray_brace(const Outline *outline, int from) {
    int found = -1;
    for (int stray = outline->next_stray[from]; stray < outline->next_function[from];
         stray = outline->next_stray[stray + 1]) {
        found = stray;
    }
    return found;
}

static bool starts_statement(const Token *token) {
    return token_among(token, "return if else for while do switch break continue");
}

/* Gives a function the statements that an early closing brace left outside it. */
static void absorb_strays(const Outline *outline, int start, Extent *extent) {
    const int next = extent->last + 1;
    if (next == outline->code.count || read_header(&outline->code, next).has_type ||
        (is_indented(outline, start, extent->body) && is_at_margin(outline, start, next) &&
         starts_declaration(&outline->code, next))) {
        return;
    }
    int last = last_stray_brace(outline, next);
    if (last < 0 && starts_statement(at(outline, next))) {
        last = next;
        while (last + 1 < outline->next_function[next + 1] &&
               !(is_at_margin(outline, start, last + 1) &&
                 starts_declaration(&outline->code, last + 1))) {
            last++;
        }
    }
    if (last >= 0) {
        extent->last = last;
        extent->damage = extent->damage == DAMAGE_NONE ? DAMAGE_EXTRA_BRACE : extent->damage;
    }
}

static Extent read_function(const Outline *outline, int start, int brace) {
    Extent extent = {ITEM_FUNCTION, DAMAGE_NONE, brace, outline->partner[brace]};
    if (extent.last < 0) {
        extent.damage = DAMAGE_MISSING_BRACE;
        extent.last = guess_block_end(outline, start, brace);
    }
    absorb_strays(outline, start, &extent);
    return extent;
}

/* Whether a new declaration starts here, in one that has not seen its semicolon. */
static bool interrupts(const Outline *outline, int position, int parentheses) {
    const Token *token = at(outline, position);
    const Token *before = at(outline, position - 1);
    if (outline->next_function[position] == position) {
        return true;
    }
    if (parentheses > 0 || !starts_declaration(&outline->code, position) || is_keyword(before)) {
        return false;
    }
    if (token->starts_line) {
        return before->kind != TOKEN_PUNCTUATOR || token_among(before, ") ] }");
    }
    return is_type_keyword(token) && (token_among(before, ") ] }") || before->kind == TOKEN_NUMBER);
}

static Extent read_declaration(const Outline *outline, int start) {
    const bool is_junk = at(outline, start)->kind != TOKEN_NAME ||
                         starts_statement(at(outline, start)) ||
                         token_among(at(outline, start), "import package using");
    Extent extent = {is_junk ? ITEM_JUNK : ITEM_DECLARATION, DAMAGE_MISSING_SEMICOLON, start,
                     start};
    int parentheses = 0;
    for (int position = start, checked = start + 1; position < outline->code.count; position++) {
        const Token *token = at(outline, position);
        if (position >= checked && interrupts(outline, position, parentheses)) {
            break;
        }
        if (token_among(token, "; }") || opens_class(outline, position)) {
            const bool is_whole = token_is(token, ";");
            const Damage damage = is_whole && parentheses > 0 ? DAMAGE_OPEN_BRACKET : DAMAGE_NONE;
            return (Extent){is_whole ? extent.kind : ITEM_JUNK, damage, start, position};
        }
        if (token_is(token, "{") && outline->partner[position] < 0) {
            const int last = guess_block_end(outline, start, position);
            return (Extent){extent.kind, DAMAGE_MISSING_BRACE, start, last};
        }
        checked = MAX(checked, skip_attribute(&outline->code, position) + 1);
        parentheses += token_among(token, "( [") - token_among(token, ") ]");
        position = token_is(token, "{") ? outline->partner[position] : position;
        extent.last = position;
    }
    return extent;
}

static Extent read_item(const Outline *outline, int start) {
    const Header header = read_header(&outline->code, start);
    if (header.has_body && !opens_class(outline, header.end)) {
        return read_function(outline, start, header.end);
    }
    const Token *after = at(outline, header.end);
    if (header.has_type && after != NULL && !token_among(after, "; ,")) {
        const int last = last_stray_brace(outline, header.end);
        if (last >= 0) {
            return (Extent){ITEM_FUNCTION, DAMAGE_MISSING_BRACE, header.end, last};
        }
    }
    return read_declaration(outline, start);
}

static void name_free(Name *name) {
    g_free(name->text);
    g_free(name);
}

static void item_free(Item *item) {
    g_ptr_array_unref(item->names);
    g_strfreev(item->mentions);
    g_free(item);
}

static void add_item(Source *source, Item bounds) {
    Item *item = g_memdup2(&bounds, sizeof bounds);
    item->line = source_token(source, item->first)->line;
    item->last_line = source_token(source, item->last)->last_line;
    item->names = LIST_OF(name_free);
    describe_item(source, item);
    g_ptr_array_add(source->items, item);
}

static void add_directives(Source *source, int first, int last) {
    for (int index = first; index <= last; index++) {
        const int start = index;
        index += index < last && source_token(source, index + 1)->kind == TOKEN_DISABLED;
        add_item(source, (Item){.kind = ITEM_DIRECTIVE, .first = start, .last = index});
    }
}

static void find_items(Source *source) {
    g_auto(Code) code = code_between(source, 0, (int)source->tokens->len - 1);
    g_autofree int *partner = g_new0(int, code.count + 1);
    g_autofree int *next_function = g_new0(int, code.count + 1);
    g_autofree int *next_stray = g_new0(int, code.count + 1);
    Outline outline = {code, partner, next_function, next_stray, -1};
    pair_braces(&outline);
    index_landmarks(&outline);
    settle_class_end(&outline);
    int covered = 0;
    for (int start = 0; start < code.count;) {
        const Extent extent = read_item(&outline, start);
        add_directives(source, covered, code.indexes[start] - 1);
        add_item(source, (Item){.kind = extent.kind,
                                .damage = extent.damage,
                                .first = code.indexes[start],
                                .body = code.indexes[extent.body],
                                .last = code.indexes[extent.last]});
        covered = code.indexes[extent.last] + 1;
        start = extent.last + 1;
    }
    add_directives(source, covered, (int)source->tokens->len - 1);
}

Source *source_parse(const char *text) {
    Source *source = g_new(Source, 1);
    *source = (Source){.text = g_strdup(text),
                       .tokens = LIST_OF(token_free),
                       .comments = LIST_OF(token_free),
                       .items = LIST_OF(item_free)};
    g_autoptr(GPtrArray) all = lex(text);
    g_ptr_array_set_free_func(all, NULL);
    FOR_EACH (Token, token, all) {
        g_ptr_array_add(token->kind == TOKEN_COMMENT ? source->comments : source->tokens, token);
    }
    find_items(source);
    return source;
}
