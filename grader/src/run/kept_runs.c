#include "run/kept_runs.h"

#include "base/files.h"
#include "base/list.h"

/* An entry is a line of the file, and tabs part these. Its place is its question and its stage. */
enum { ENTRY_KEY, ENTRY_PLACE, ENTRY_CODE, ENTRY_JSON, ENTRY_FIELDS };

struct KeptRuns {
    char *path;
    GHashTable *entries; /* The fields, by their key. */
    GPtrArray *keys;     /* Names: the keys that were asked for, */
    GPtrArray *places;   /* and their places. */
};

/* Takes over the fields. */
static void add_entry(const KeptRuns *kept, GStrv fields) {
    if (g_strv_length(fields) == ENTRY_FIELDS) {
        g_hash_table_replace(kept->entries, fields[ENTRY_KEY], fields);
    } else {
        g_strfreev(fields);
    }
}

KeptRuns *kept_runs_open(const char *path, bool ignores_file) {
    KeptRuns *kept = g_new(KeptRuns, 1);
    *kept =
        (KeptRuns){g_strdup(path),
                   g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_strfreev),
                   LIST_OF(g_free), LIST_OF(g_free)};
    g_autofree char *text = ignores_file ? NULL : read_checked(path);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        add_entry(kept, g_strsplit(line, "\t", ENTRY_FIELDS));
    }
    return kept;
}

void kept_runs_close(KeptRuns *kept) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GList) entries = g_hash_table_get_values(kept->entries);
    for (const GList *each = entries; each != NULL; each = each->next) {
        char **fields = each->data;
        if (names_have(kept->keys, fields[ENTRY_KEY]) ||
            !names_have(kept->places, fields[ENTRY_PLACE])) {
            g_autofree char *line = g_strjoinv("\t", fields);
            g_string_append_printf(text, "%s\n", line);
        }
    }
    write_checked(kept->path, text->str, NULL);
    g_hash_table_unref(kept->entries);
    g_ptr_array_unref(kept->keys);
    g_ptr_array_unref(kept->places);
    g_free(kept->path);
    g_free(kept);
}

static char *key_of(const Judging *judging, const char *request, const QuestionRecord *built) {
    g_autofree char *whole =
        g_strdup_printf("%s %d %d %s", question_fingerprint(judging->compiled, built->id),
                        judging->check_memory, judging->reveal_answers, request);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
}

static char *place_of(const char *request, const QuestionRecord *built) {
    return g_strdup_printf("%s %.*s", built->id, (int)strcspn(request, "\n"), request);
}

bool recall_runs(const TestContext *context, const char *request, QuestionRecord *built) {
    g_autofree char *key = key_of(context->judging, request, built);
    char *const *fields = g_hash_table_lookup(context->kept->entries, key);
    names_add(context->kept->keys, key);
    g_autofree char *place = place_of(request, built);
    names_add(context->kept->places, place);
    g_autoptr(GPtrArray) runs = fields != NULL ? runs_from_json(fields[ENTRY_JSON]) : NULL;
    g_autofree char *code = runs != NULL ? code_digest(context, built, runs) : NULL;
    if (code == NULL || !g_str_equal(code, fields[ENTRY_CODE])) {
        return false;
    }
    g_ptr_array_unref(built->runs);
    built->runs = g_steal_pointer(&runs);
    return true;
}

void keep_runs(const TestContext *context, const char *request, const QuestionRecord *built) {
    char *const fields[ENTRY_FIELDS + 1] = {
        key_of(context->judging, request, built), place_of(request, built),
        code_digest(context, built, built->runs), g_strchomp(question_to_json(built))};
    add_entry(context->kept, g_memdup2(fields, sizeof fields));
}
