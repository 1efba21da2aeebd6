#include "csource/references.h"

#include "base/list.h"
#include "csource/names.h"

typedef struct {
    const char *name;
    int depth; /* Of its block, in braces. */
} Local;

typedef struct {
    const Code *code;
    References names;
    GPtrArray *locals; /* Local: those in scope, innermost last. */
    GPtrArray *labels; /* Names: those passed so far. */
    int depth;
    int parentheses;
} ReferenceWalk;

static const Token *at(const ReferenceWalk *walk, int position) {
    return code_at(walk->code, position);
}

static bool starts_statement(const ReferenceWalk *walk, int position) {
    return walk->parentheses == 0 && token_among(at(walk, position - 1), "{ } ;");
}

static bool is_local(const ReferenceWalk *walk, const char *name) {
    FOR_EACH (const Local, local, walk->locals) {
        if (g_str_equal(local->name, name)) {
            return true;
        }
    }
    return false;
}

/* A prototype or an `extern` inside a function still names what is outside. */
static void declare_locals(ReferenceWalk *walk, int position) {
    for (bool goes_on = !token_is(at(walk, position), "extern"); goes_on;) {
        const int name = find_declarator(walk->code, position);
        if (name >= 0 && !token_is(at(walk, name + 1), "(")) {
            LIST_ADD(walk->locals, Local, at(walk, name)->text, walk->depth);
        }
        position = skip_to_separator(walk->code, position);
        goes_on = token_is(at(walk, position++), ",");
    }
}

static void follow_brackets(ReferenceWalk *walk, const Token *token) {
    walk->parentheses += token_is(token, "(") - token_is(token, ")");
    walk->depth += token_is(token, "{") - token_is(token, "}");
    GPtrArray *locals = walk->locals;
    while (locals->len > 0 &&
           ((const Local *)locals->pdata[locals->len - 1])->depth > walk->depth) {
        g_ptr_array_remove_index(locals, locals->len - 1);
    }
}

static void read_word(ReferenceWalk *walk, int position) {
    const Token *token = at(walk, position);
    const bool is_first = starts_statement(walk, position);
    if ((is_first || token_is(at(walk, position - 2), "for")) &&
        starts_declaration(walk->code, position)) {
        declare_locals(walk, position);
    }
    if (token_among(token, "for while") ||
        (token_is(token, "goto") && at(walk, position + 1) != NULL &&
         names_have(walk->labels, at(walk, position + 1)->text))) {
        g_array_append_val(walk->names.loops, walk->code->indexes[position]);
    } else if (is_first && token_is(at(walk, position + 1), ":")) {
        names_add(walk->labels, token->text);
    } else if (is_identifier(token) && !is_local(walk, token->text) &&
               !token_among(at(walk, position - 1), ". -> struct union enum goto")) {
        g_array_append_val(walk->names.references, walk->code->indexes[position]);
    }
}

/* The position of the first of `words` that is not inside brackets, or the end. */
static int skip_to(const ReferenceWalk *walk, int position, const char *words) {
    while (position < walk->code->count && !token_among(at(walk, position), words)) {
        position = skip_brackets(walk->code, position);
    }
    return position;
}

static bool is_never_true(const ReferenceWalk *walk, int position) {
    return token_among(at(walk, position), "if while") && token_is(at(walk, position + 1), "(") &&
           token_among(at(walk, position + 2), "0 false") && token_is(at(walk, position + 3), ")");
}

static int skip_statement(const ReferenceWalk *walk, int position) {
    return skip_brackets(walk->code, skip_to(walk, position, "{ ;"));
}

/* What follows a `return` is dead up to the end of its block, unless a label may lead there. */
static int skip_after_return(const ReferenceWalk *walk, int position) {
    const int end = skip_to(walk, position, "} :");
    return token_is(at(walk, end), ":") ? position : end;
}

static void walk_from(ReferenceWalk *walk, int position) {
    int end_of_return = -1;
    while (position < walk->code->count) {
        if (is_never_true(walk, position)) {
            position = skip_statement(walk, position);
            continue;
        }
        if (token_is(at(walk, position), "return") && starts_statement(walk, position)) {
            end_of_return = skip_to(walk, position, ";");
        }
        read_word(walk, position);
        follow_brackets(walk, at(walk, position));
        position = position == end_of_return ? skip_after_return(walk, position + 1) : position + 1;
    }
}

References references_of(const Source *source, const Item *item) {
    g_auto(Code) code = code_between(source, item->first, item->last);
    g_autoptr(GPtrArray) locals = LIST_OF(g_free);
    g_autoptr(GPtrArray) labels = LIST_OF(g_free);
    ReferenceWalk walk = {
        .code = &code,
        .names = {g_array_new(FALSE, FALSE, sizeof(int)), g_array_new(FALSE, FALSE, sizeof(int))},
        .locals = locals,
        .labels = labels};
    const int start = skip_to(&walk, 0, item->kind == ITEM_FUNCTION ? "{" : "=");
    for (int position = 0; position < start; position++) {
        if (!token_is(at(&walk, position), item_name(item))) {
            LIST_ADD(locals, Local, at(&walk, position)->text, 0);
        }
    }
    walk_from(&walk, start);
    return walk.names;
}

void references_clear(References *names) {
    g_array_unref(names->references);
    g_array_unref(names->loops);
}
