#include "model/overrides.h"

static void override_free(void *override) {
    g_free((char *)((Override *) override)->comment);
    g_free(override);
}

Overrides *overrides_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, override_free);
}

void overrides_free(Overrides *overrides) {
    g_hash_table_unref(overrides);
}

static char *cell_key(const char *student, const char *question_id) {
    return g_strconcat(question_id, "\n", student, NULL);
}

void overrides_set(Overrides *overrides, const char *student, const char *question_id,
                   Override override) {
    override.comment = g_strdup(override.comment);
    g_hash_table_insert(overrides, cell_key(student, question_id),
                        g_memdup2(&override, sizeof override));
}

const Override *overrides_find(const Overrides *overrides, const char *student,
                               const char *question_id) {
    g_autofree char *key = cell_key(student, question_id);
    return overrides != NULL ? g_hash_table_lookup((Overrides *)overrides, key) : NULL;
}
