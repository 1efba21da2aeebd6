#include "diagnosis/runtime_checks.h"

#include "base/list.h"
#include "csource/nodes.h"

typedef struct {
    const Draft *draft;
    const ParsedFunction *parsed;
    const Tree *tree;
    const GPtrArray *lines;
    GPtrArray *sites;
    GString **texts;    /* What each token becomes, */
    GString **openings; /* and what goes before it. */
} Placer;

static bool is_declared_as(const Draft *draft, const char *name, NameKind kind) {
    const Name *own = find_declaration(draft->copies, name);
    const Name *declared = own != NULL ? own : find_declaration(draft->given, name);
    return declared != NULL && declared->kind == kind;
}

/* Nobody knows what a macro does with its arguments. */
static bool is_macro_call(const Placer *placer, const Node *node) {
    const char *name = node->kind == NODE_CALL ? node_text(placer->tree, node_part(node, 0)) : NULL;
    return name != NULL && (g_regex_match_simple("^(_|va_|offsetof$|[^a-z]*$)", name, 0, 0) ||
                            is_declared_as(placer->draft, name, NAME_MACRO));
}

static bool is_variable(const Placer *placer, const Node *node) {
    if (node->kind != NODE_NAME || g_str_has_prefix(node_text(placer->tree, node), "__")) {
        return false;
    }
    const Variable *variable = variable_of(placer->tree, node);
    const Item *global = source_definition(placer->tree->source, node_text(placer->tree, node));
    return variable != NULL ||
           (global != NULL && global->first < placer->tree->function->first &&
            item_declares(global, node_text(placer->tree, node))->kind == NAME_VARIABLE);
}

static bool is_place(const Placer *placer, const Node *node) {
    node = without_brackets(node);
    if (node_is(placer->tree, node, NODE_MEMBER, ".")) {
        return is_place(placer, node_part(node, 0));
    }
    return is_variable(placer, node) || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           node_is(placer->tree, node, NODE_PREFIX, "*");
}

/* Copying one cell to another does no harm, even if it has no value. */
static bool is_read(const Placer *placer, const Node *node) {
    const Tree *tree = placer->tree;
    const Node *outer = outer_node(node);
    if (node_is(tree, outer, NODE_BINARY, "=")) {
        return !node_holds(node_part(outer, 0), node) &&
               (node->kind == NODE_NAME || node_part(outer, 0)->kind == NODE_NAME);
    }
    return !is_inert(tree, node);
}

/* Those on the node's line that can be named there. One that the line changes is left out, since
 * its value would be neither the old one for sure nor the new. */
static void append_values(GString *text, const Placer *placer, const Node *node) {
    const Tree *tree = placer->tree;
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    g_autoptr(GPtrArray) stepped = LIST_OF(g_free);
    FOR_EACH (const Node, other, tree->nodes) {
        if (other->kind == NODE_NAME && node_line(tree, other) == node_line(tree, node) &&
            is_variable(placer, other) &&
            variable_of(tree, other) == variable_named(tree, node_text(tree, other), node->first)) {
            const Node *outer = outer_node(other);
            const bool is_stepped = is_changed(tree, other) && outer->kind != NODE_BINARY &&
                                    outer->parent->kind != NODE_FOR;
            names_add(is_stepped ? stepped : names, node_text(tree, other));
        }
    }
    FOR_EACH (const char, name, names) {
        if (!names_have(stepped, name)) {
            g_string_append_printf(text, "__SEE(%s)", name);
        }
    }
}

/* Opens a macro before `wrapped`, and closes it after; the caller adds the last arguments. */
static GString *wrap(const Placer *placer, const char *macro, const Node *site,
                     const Node *wrapped) {
    GString *opening = placer->openings[wrapped->first];
    g_string_append_printf(opening, " %s(%u,", macro, placer->sites->len);
    append_values(opening, placer, site);
    g_string_append_printf(opening, ",%d,", is_read(placer, site));
    g_string_append_c(placer->texts[wrapped->last], ')');
    LIST_ADD(placer->sites, Site, placer->parsed, site);
    return opening;
}

static void watch_place(const Placer *placer, const Node *node) {
    const Tree *tree = placer->tree;
    GString *sign = placer->texts[node->sign];
    if (node->kind == NODE_INDEX) {
        g_string_assign(sign, ",(");
        g_string_overwrite(placer->texts[node->last], 0, ")");
        g_string_append_printf(wrap(placer, "__CELL", node, node), "(%s),",
                               node_text(tree, node_part(node, 0)));
    } else if (node_is(tree, node, NODE_MEMBER, "->")) {
        g_string_assign(sign, ",");
        wrap(placer, "__MEMBER", node, node);
    } else if (node->kind == NODE_PREFIX) {
        g_string_assign(sign, " ");
        wrap(placer, "__TARGET", node, node);
    } else if (node->kind == NODE_MEMBER || (variable_of(tree, node) && is_read(placer, node))) {
        wrap(placer, "__VARIABLE", node, node);
    }
}

static bool has_variable(const Placer *placer, const Node *node) {
    bool has_one = is_variable(placer, node);
    FOR_EACH (const Node, part, node->parts) {
        has_one |= has_variable(placer, part);
    }
    return has_one;
}

static void watch_node(const Placer *placer, const Node *node) {
    const Tree *tree = placer->tree;
    const Node *outer = node->parent;
    if (node_is(tree, outer, NODE_BINARY, "/ % /= %=") && node == node_part(outer, 1) &&
        has_variable(placer, node)) {
        wrap(placer, "__DIVISOR", outer, node);
    }
    if (node->kind == NODE_CALL) {
        wrap(placer, "__CALL", node, node);
    } else if (node->kind != NODE_BRACKETS && is_place(placer, node) &&
               !node_is(tree, outer_node(node), NODE_PREFIX, "&")) {
        watch_place(placer, node);
    }
}

/* Outer nodes open first. The closings are all alike, so their order is no matter. */
static void watch(const Placer *placer, const Node *node) {
    const Tree *tree = placer->tree;
    if (is_macro_call(placer, node) || is_static_declaration(tree, node) ||
        node_is(tree, node, NODE_DECLARATION, "typedef")) {
        return;
    }
    g_autofree char *line = g_strdup_printf("%s:%d", placer->parsed->file, node_line(tree, node));
    if (placer->lines == NULL || names_have(placer->lines, line)) {
        watch_node(placer, node);
    }
    FOR_EACH (const Node, part, node->parts) {
        watch(placer, part);
    }
}

static void place_in(const Draft *draft, const ParsedFunction *parsed, const GPtrArray *lines,
                     GPtrArray *sites, GPtrArray *edits) {
    const Tree *tree = parsed->tree;
    g_autofree GString **texts = g_new(GString *, tree->tokens->len);
    g_autofree GString **openings = g_new(GString *, tree->tokens->len);
    FOR_EACH (const Token, token, tree->tokens) {
        texts[token_index] = g_string_new(token->text);
        openings[token_index] = g_string_new(NULL);
    }
    watch(&(Placer){draft, parsed, tree, lines, sites, texts, openings}, tree->body);
    FOR_EACH (const Token, token, tree->tokens) {
        g_autoptr(GString) text = texts[token_index];
        g_autoptr(GString) whole = openings[token_index];
        g_string_append(whole, text->str);
        if (!g_str_equal(whole->str, token->text)) {
            list_add(edits, edit_new(EDIT_ADAPTATION, parsed->file, tree->source->text,
                                     token->offset, token->end, whole->str));
        }
    }
}

GPtrArray *place_runtime_checks(const Draft *draft, const GPtrArray *functions,
                                const GPtrArray *lines, GPtrArray *sites) {
    GPtrArray *edits = LIST_OF(edit_free);
    FOR_EACH (const ParsedFunction, parsed, functions) {
        place_in(draft, parsed, lines, sites, edits);
    }
    return edits;
}
