#include "checks/call_graph.h"

#include "base/list.h"

struct CallGraph {
    GHashTable *nodes; /* From a name to the list of its Nodes, one for each file that has it. */
};

static void node_free(Definition *node) {
    references_clear(&node->names);
    g_free(node);
}

static void add_node(CallGraph *graph, const Copy *unit, const Item *item, const Name *name) {
    GPtrArray *namesakes = g_hash_table_lookup(graph->nodes, name->text);
    if (namesakes == NULL) {
        namesakes = LIST_OF(node_free);
        g_hash_table_insert(graph->nodes, name->text, namesakes);
    }
    LIST_ADD(namesakes, Definition, unit, item, name, references_of(unit->source, item));
}

CallGraph *call_graph_new(const GPtrArray *expanded) {
    CallGraph *graph = g_new(CallGraph, 1);
    graph->nodes =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const Copy, unit, expanded) {
        FOR_EACH (const Item, item, unit->source->items) {
            FOR_EACH (const Name, name, item->names) {
                if (name->is_defined &&
                    (name->kind == NAME_FUNCTION || name->kind == NAME_VARIABLE)) {
                    add_node(graph, unit, item, name);
                }
            }
        }
    }
    return graph;
}

void call_graph_free(CallGraph *graph) {
    g_hash_table_unref(graph->nodes);
    g_free(graph);
}

const Definition *find_node(const CallGraph *graph, const char *file, const char *name) {
    const GPtrArray *namesakes = g_hash_table_lookup(graph->nodes, name);
    const Definition *shared = NULL;
    for (guint i = 0; namesakes != NULL && i < namesakes->len; i++) {
        const Definition *node = namesakes->pdata[i];
        if (g_str_equal(node->unit->name, file)) {
            return node;
        }
        shared = shared == NULL && !node->item->is_static ? node : shared;
    }
    return shared;
}

const Token *reference_of(const Definition *node, guint i) {
    return source_token(node->unit->source, g_array_index(node->names.references, int, i));
}

GPtrArray *nodes_reached(const CallGraph *graph, const Definition *from,
                         const GPtrArray *barriers) {
    GPtrArray *reached = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint next = 0; from != NULL; from = next < reached->len ? reached->pdata[next++] : NULL) {
        for (guint i = 0; i < from->names.references->len; i++) {
            const char *name = reference_of(from, i)->text;
            Definition *node = (Definition *)find_node(graph, from->unit->name, name);
            if (node != NULL && !(barriers != NULL && names_have(barriers, name)) &&
                g_hash_table_add(seen, node)) {
                g_ptr_array_add(reached, node);
            }
        }
    }
    return reached;
}

Location *place_of_token(const Definition *node, int token) {
    const Source *source = node->unit->source;
    for (int index = token; index >= 0; index--) {
        const Token *marker = source_token(source, index);
        g_auto(GStrv) parts =
            marker->kind == TOKEN_DIRECTIVE
                ? g_regex_split_simple("^# (\\d{1,9}) \"(.*)\"", marker->text, 0, 0)
                : NULL;
        if (parts != NULL && g_strv_length(parts) > 2) {
            g_autofree char *path = g_strcompress(parts[2]);
            g_autofree char *file = g_path_get_basename(path);
            const int below = source_token(source, token)->line - marker->line - 1;
            return place_new(file, (int)g_ascii_strtoll(parts[1], NULL, 10) + below, 0);
        }
    }
    return place_new(node->unit->name, 0, 0);
}
