#include "csource/call_graph.h"

#include "base/list.h"
#include "csource/header.h"
#include "csource/source.h"
#include "csource/tree.h"

/* ---- References ----
 *
 * What a function names, and where it loops, as far as its text shows. Code that can never run is
 * left out: what stands under `if (0)`, or follows a `return`. */

static void mark_range(bool *is_ignored, int first, int last) {
    for (int i = first; i <= last; i++) {
        is_ignored[i] = true;
    }
}

static bool is_never_true(const Tree *tree, const Node *condition) {
    return condition->first == condition->last &&
           token_among(tree_token(tree, condition->first), "0 false");
}

/* Only a label leads to what follows a `return`. */
static void mark_after_returns(const Tree *tree, const Node *block, bool *is_ignored) {
    bool runs = true;
    FOR_EACH (const Node, statement, block->parts) {
        runs |= statement->kind == NODE_LABEL;
        if (!runs) {
            mark_range(is_ignored, statement->first, statement->last);
        }
        runs &= !node_is(tree, statement, NODE_JUMP, "return");
    }
}

/* For each token, whether it never runs or is a label. The caller frees the array. */
static bool *find_ignored(const Tree *tree) {
    bool *is_ignored = g_new0(bool, tree->tokens->len + 1);
    FOR_EACH (const Node, node, tree->nodes) {
        const Node *condition = node->kind > NODE_BLOCK ? node_condition(node) : NULL;
        if (node->kind == NODE_BLOCK) {
            mark_after_returns(tree, node, is_ignored);
        } else if (node->kind == NODE_LABEL) {
            is_ignored[node->first] = true;
        } else if (condition != NULL && node->kind != NODE_FOR && is_never_true(tree, condition)) {
            mark_range(is_ignored,
                       node->kind == NODE_DO ? node_part(node, 0)->last + 1 : node->first,
                       node->kind == NODE_DO ? node->last : node_part(node, 1)->last);
        }
    }
    return is_ignored;
}

static bool leads_back(const Tree *tree, int jump) {
    const Token *target = tree_token(tree, jump + 1);
    FOR_EACH (const Node, node, tree->nodes) {
        if (node->kind == NODE_LABEL && node->first < jump &&
            token_is(target, tree_token(tree, node->first)->text)) {
            return true;
        }
    }
    return false;
}

/* An initial value is read as if it were a body. */
static Tree *tree_of_item(const Source *source, const Item *item) {
    if (item->kind == ITEM_FUNCTION) {
        return tree_parse(source, item);
    }
    g_auto(Code) code = code_between(source, item->first, item->last);
    const int value = find_outside(code.tokens, 0, code.count, "=");
    return tree_of_tokens(g_ptr_array_ref(code.tokens), value, value);
}

/* For a variable, it is what the initial value refers to. It goes by the tokens, so that nothing
 * hides in what the tree has stepped over. */
static References references_of(const Source *source, const Item *item) {
    const References found = {g_ptr_array_new(), g_ptr_array_new()};
    g_autoptr(Tree) tree = tree_of_item(source, item);
    g_autofree bool *is_ignored = find_ignored(tree);
    for (int i = tree->body->first; i <= tree->body->last; i++) {
        Token *token = tree->tokens->pdata[i];
        if (is_ignored[i]) {
            continue;
        }
        if (token_among(token, "for while") || (token_is(token, "goto") && leads_back(tree, i))) {
            g_ptr_array_add(found.loops, token);
        } else if (is_identifier(token) && variable_named(tree, token->text, i) == NULL &&
                   !token_among(tree_token(tree, i - 1), ". -> struct union enum goto")) {
            g_ptr_array_add(found.names, token);
        }
    }
    return found;
}

static void references_clear(References *references) {
    g_clear_pointer(&references->names, g_ptr_array_unref);
    g_clear_pointer(&references->loops, g_ptr_array_unref);
}

/* ---- The graph ---- */

struct CallGraph {
    Edges edges;
    GHashTable *namesakes; /* From a name to the list of its Definitions. */
    GHashTable *includes;  /* From a file to the names of those that it includes itself. */
};

static GHashTable *table_of_lists(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
}

CallGraph *call_graph_new(Edges edges) {
    return g_memdup2(&(CallGraph){edges, table_of_lists(), table_of_lists()}, sizeof(CallGraph));
}

void call_graph_free(CallGraph *graph) {
    g_hash_table_unref(graph->namesakes);
    g_hash_table_unref(graph->includes);
    g_free(graph);
}

static void definition_free(Definition *definition) {
    references_clear(&definition->references);
    g_free(definition);
}

static void add_definition(CallGraph *graph, Definition definition) {
    GPtrArray *namesakes = g_hash_table_lookup(graph->namesakes, definition.name->text);
    if (namesakes == NULL) {
        namesakes = LIST_OF(definition_free);
        g_hash_table_insert(graph->namesakes, definition.name->text, namesakes);
    }
    if (graph->edges == EDGES_THAT_RUN) {
        definition.references = references_of(definition.source, definition.item);
    }
    g_ptr_array_add(namesakes, g_memdup2(&definition, sizeof definition));
}

/* Test(a, b) { } and its like read as functions, but define no such name. */
static bool is_macro_use(const Item *item, const Name *name) {
    return name->kind == NAME_FUNCTION && name->token == item->first &&
           g_ascii_isupper(*name->text);
}

void call_graph_add(CallGraph *graph, const char *file, const Source *source) {
    GPtrArray *includes = LIST_OF(g_free);
    g_hash_table_insert(graph->includes, (char *)file, includes);
    FOR_EACH (const Item, item, source->items) {
        g_autofree char *included = included_name(source_token(source, item->first));
        if (included != NULL) {
            g_ptr_array_add(includes, g_path_get_basename(included));
        }
        FOR_EACH (const Name, name, item->names) {
            if (!is_macro_use(item, name)) {
                add_definition(graph, (Definition){file, source, item, .name = name});
            }
        }
    }
}

/* ---- What a name means ---- */

static bool includes(const CallGraph *graph, const char *file, const char *other) {
    g_autoptr(GPtrArray) seen = LIST_OF(g_free);
    names_add(seen, file);
    FOR_EACH (const char, includer, seen) {
        const GPtrArray *included = g_hash_table_lookup(graph->includes, includer);
        for (guint i = 0; included != NULL && i < included->len; i++) {
            names_add(seen, included->pdata[i]);
        }
    }
    return names_have(seen, other);
}

typedef enum { IN_OWN_FILE, IN_INCLUDED_FILE, IN_OTHER_FILE, OUT_OF_SIGHT } Distance;

static Distance distance_to(const CallGraph *graph, const char *file, const Definition *other) {
    if (g_str_equal(file, other->file)) {
        return IN_OWN_FILE;
    }
    if (g_str_equal(other->name->text, "main")) {
        return OUT_OF_SIGHT;
    }
    if (includes(graph, file, other->file)) {
        return IN_INCLUDED_FILE;
    }
    const bool is_shared = !other->item->is_static || g_str_has_suffix(other->file, ".h") ||
                           includes(graph, other->file, file);
    return other->name->is_defined && is_shared ? IN_OTHER_FILE : OUT_OF_SIGHT;
}

static bool settles_name(const Definition *definition) {
    return definition->name->is_defined && definition->name->kind != NAME_TAG;
}

GPtrArray *find_meanings(const CallGraph *graph, const char *file, const char *name) {
    const GPtrArray *namesakes = file != NULL ? g_hash_table_lookup(graph->namesakes, name) : NULL;
    GPtrArray *meanings = g_ptr_array_new();
    bool is_settled = namesakes == NULL;
    for (Distance distance = IN_OWN_FILE; !is_settled && distance < OUT_OF_SIGHT; distance++) {
        FOR_EACH (Definition, definition, namesakes) {
            if (distance_to(graph, file, definition) == distance) {
                g_ptr_array_add(meanings, definition);
                is_settled |= settles_name(definition);
            }
        }
    }
    return meanings;
}

const Definition *find_definition(const CallGraph *graph, const char *file, const char *name) {
    g_autoptr(GPtrArray) meanings = find_meanings(graph, file, name);
    FOR_EACH (const Definition, definition, meanings) {
        if (settles_name(definition)) {
            return definition;
        }
    }
    return NULL;
}

bool defines_code(const Definition *definition) {
    return definition != NULL && definition->name->is_defined &&
           definition->name->kind <= NAME_VARIABLE;
}

/* ---- Walking ---- */

GraphWalk walk_new(const CallGraph *graph, Gate *follows, const void *data) {
    return (GraphWalk){graph, follows, data, g_ptr_array_new(), g_hash_table_new(NULL, NULL), 0};
}

void walk_clear(GraphWalk *walk) {
    g_ptr_array_unref(walk->reached);
    g_hash_table_unref(walk->seen);
}

void walk_enter(GraphWalk *walk, const char *file, const char *name) {
    g_autoptr(GPtrArray) meanings = find_meanings(walk->graph, file, name);
    FOR_EACH (Definition, definition, meanings) {
        if (g_hash_table_add(walk->seen, definition)) {
            g_hash_table_add(walk->seen, (Item *)definition->item);
            g_ptr_array_add(walk->reached, definition);
        }
    }
}

void walk_follow(GraphWalk *walk, const char *file, const char *name) {
    if (walk->follows == NULL || walk->follows(walk, file, name)) {
        walk_enter(walk, file, name);
    }
}

void walk_from(GraphWalk *walk, const Definition *definition) {
    if (walk->graph->edges == EDGES_THAT_RUN) {
        FOR_EACH (const Token, token, definition->references.names) {
            walk_follow(walk, definition->file, token->text);
        }
        return;
    }
    FOR_EACH_TEXT (name, definition->item->mentions) {
        walk_follow(walk, definition->file, name);
    }
}

const GPtrArray *walk_finish(GraphWalk *walk) {
    while (walk->done < walk->reached->len) {
        walk_from(walk, walk->reached->pdata[walk->done++]);
    }
    return walk->reached;
}

bool walk_has_item(const GraphWalk *walk, const Item *item) {
    return g_hash_table_contains(walk->seen, item);
}

bool stop_at_names(GraphWalk *walk, const char *file G_GNUC_UNUSED, const char *name) {
    return walk->data == NULL || !names_have(walk->data, name);
}
