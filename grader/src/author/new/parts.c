#include "author/new/new_exam.h"

#include "base/files.h"
#include "base/list.h"
#include "run/plain/plain.h"

static void part_free(Part *part) {
    g_free(part->path);
    g_free(part->relative);
    g_free(part->name);
    g_ptr_array_unref(part->exports);
    g_clear_pointer(&part->source, source_free);
    g_free(part);
}

static void suite_free(Suite *suite) {
    g_free(suite->name);
    g_free(suite->id);
    g_ptr_array_unref(suite->calls);
    g_ptr_array_unref(suite->defines);
    g_ptr_array_unref(suite->uses);
    g_free(suite);
}

Exercise *exercise_new(void) {
    const Exercise empty = {LIST_OF(part_free),
                            LIST_OF(g_free),
                            LIST_OF(suite_free),
                            call_graph_new(EDGES_MENTIONED),
                            NULL,
                            recipe_new(),
                            LIST_OF(g_free)};
    return g_memdup2(&empty, sizeof empty);
}

void exercise_free(Exercise *exercise) {
    call_graph_free(exercise->graph);
    g_ptr_array_unref(exercise->parts);
    g_ptr_array_unref(exercise->functions);
    g_ptr_array_unref(exercise->suites);
    g_free(exercise->statement);
    recipe_clear(&exercise->recipe);
    g_ptr_array_unref(exercise->left_out);
    g_free(exercise);
}

Part *add_part(Exercise *exercise, const char *top, const char *relative, const char *name,
               PartRole role, Source *source) {
    Part *part = LIST_ADD(exercise->parts, Part, join_path(top, relative), g_strdup(relative),
                          g_strdup(name), role, source, LIST_OF(g_free));
    for (guint i = 0; source != NULL && i < source->items->len; i++) {
        const Item *item = source->items->pdata[i];
        FOR_EACH (const Name, declared, item->names) {
            if (declared->kind <= NAME_VARIABLE && declared->is_defined && !item->is_static &&
                find_suite_name(source->tokens, item->first) < 0) {
                names_add(part->exports, declared->text);
            }
        }
    }
    return part;
}

const Part *part_defining(const Exercise *exercise, PartRole role, const char *name) {
    const Part *in_private = NULL;
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == role && part->source != NULL && names_have(part->exports, name)) {
            return part;
        }
        if (in_private == NULL && part->role == role && part->source != NULL &&
            source_definition(part->source, name)) {
            in_private = part;
        }
    }
    return in_private;
}
