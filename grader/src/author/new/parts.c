#include "author/new/new_exam.h"

#include "base/list.h"

static void part_free(Part *part) {
    g_free(part->path);
    g_free(part->name);
    g_clear_pointer(&part->source, source_free);
    g_free(part);
}

static void suite_free(Suite *suite) {
    g_free(suite->name);
    g_ptr_array_unref(suite->calls);
    g_ptr_array_unref(suite->defines);
    g_ptr_array_unref(suite->uses);
    g_free(suite);
}

Exercise *exercise_new(void) {
    const Exercise empty = {LIST_OF(part_free), LIST_OF(g_free), LIST_OF(suite_free),
                            call_graph_new(EDGES_MENTIONED), NULL};
    return g_memdup2(&empty, sizeof empty);
}

void exercise_free(Exercise *exercise) {
    call_graph_free(exercise->graph);
    g_ptr_array_unref(exercise->parts);
    g_ptr_array_unref(exercise->functions);
    g_ptr_array_unref(exercise->suites);
    g_free(exercise->statement);
    g_free(exercise);
}

const Part *part_defining(const Exercise *exercise, PartRole role, const char *name) {
    FOR_EACH (const Part, part, exercise->parts) {
        if (part->role == role && part->source != NULL && source_definition(part->source, name)) {
            return part;
        }
    }
    return NULL;
}
