#include "csource/call_graph.h"

#include "base/list.h"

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
