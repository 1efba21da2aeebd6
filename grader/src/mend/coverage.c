#include "mend/coverage.h"

#include "base/list.h"
#include "csource/nodes.h"

static void insert(GPtrArray *edits, const Copy *copy, int offset, const char *text) {
    list_add(edits, edit_new(EDIT_MUTATION, copy->name, copy->source->text, offset, offset, text));
}

/* A test that is not made of others, and that is worked out as the program runs. */
static bool is_simple_test(const Tree *tree, const Node *node) {
    const Node *outer = node->parent != NULL ? outer_node(node) : NULL;
    for (const Node *above = outer; above != NULL; above = above->parent) {
        if (is_static_declaration(tree, above)) {
            return false;
        }
    }
    return outer != NULL && node->kind != NODE_BRACKETS && node->kind != NODE_NOTHING &&
           !node_is(tree, node, NODE_BINARY, "&& ||") &&
           (node_is(tree, outer, NODE_BINARY, "&& ||") ||
            (node_condition(outer) != NULL && without_brackets(node_condition(outer)) == node));
}

static void watch_test(GPtrArray *edits, const Copy *copy, const Tree *tree, const Node *node) {
    const guint number = edits->len;
    g_autoptr(GString) start = g_string_new("(");
    if (node_is(tree, node, NODE_BINARY, "< <= > >=") &&
        !g_regex_match_simple("\\+\\+|--|[^<>!=]=[^=]|\\w\\s*\\(", node_text(tree, node),
                              G_REGEX_RAW, 0)) {
        g_string_append_printf(start, "__slip_see(%u, (%s) == (%s)), ", number + 1,
                               node_text(tree, node_part(node, 0)),
                               node_text(tree, node_part(node, 1)));
    }
    g_string_append_printf(start, "__slip_see(%u, !!(", number);
    insert(edits, copy, tree_token(tree, node->first)->offset, start->str);
    insert(edits, copy, tree_token(tree, node->last)->end, ")))");
}

static void watch_function(GPtrArray *edits, const Copy *copy, const Item *item) {
    g_autoptr(Tree) tree = is_short_function(item) ? tree_parse(copy->source, item) : NULL;
    for (guint i = 0; tree != NULL && i < tree->nodes->len; i++) {
        if (is_simple_test(tree, tree->nodes->pdata[i])) {
            watch_test(edits, copy, tree, tree->nodes->pdata[i]);
        }
    }
}

static bool compile_strictly(const Rebuild *rebuild, const Unit *unit, const char *stem) {
    Unit strict = *unit;
    strict.traps_overflow = true;
    return compile_edited(rebuild, &strict, stem);
}

bool rebuild_covered(const TestContext *context, const QuestionRecord *built, const char *stem,
                     GError **error) {
    g_autoptr(GPtrArray) variants = LIST_OF(g_ptr_array_unref);
    GPtrArray *edits = list_add(variants, LIST_OF(edit_free));
    FOR_EACH (const Unit, unit, context->draft->units) {
        FOR_EACH (const Item, item, unit->copy->source->items) {
            if (item->kind == ITEM_FUNCTION) {
                watch_function(edits, unit->copy, item);
            }
        }
    }
    return rebuild_library(&(Rebuild){context, built, variants, compile_strictly,
                                      "int __slip_see(int, int);\n", error},
                           stem);
}
