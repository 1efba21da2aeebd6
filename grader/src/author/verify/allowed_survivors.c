#include "author/verify/verify.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#define SPACES " \t"

typedef struct {
    const char *path;
    GPtrArray *survivors;
    AllowedSurvivorKind kind;
    int line;
    int unexplained; /* The line of the first mutant that still waits for its reason, or 0. */
} SurvivorReader;

gboolean keys_equal(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, SPACES);
        b += strspn(b, SPACES);
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

const AllowedSurvivor *find_allowed_survivor(const GPtrArray *survivors, const char *key) {
    FOR_EACH (const AllowedSurvivor, allowed, survivors) {
        if (keys_equal(allowed->key, key)) {
            return allowed;
        }
    }
    return NULL;
}

static void allowed_survivor_free(void *data) {
    g_free(((AllowedSurvivor *)data)->key);
    g_free(data);
}

static bool check_explained(const SurvivorReader *reader, GError **error) {
    return reader->unexplained == 0 ||
           set_error(error, "%s:%d: this mutant has no reason. Give one on a line below it.",
                     reader->path, reader->unexplained);
}

static bool read_heading(SurvivorReader *reader, const char *line, GError **error) {
    g_autofree char *heading = g_ascii_strdown(line, -1);
    reader->kind = keys_equal(heading, "[survives]") ? ALLOWED_SURVIVOR_SURVIVES
                                                     : ALLOWED_SURVIVOR_COSTS_SEVERAL;
    if (reader->kind != ALLOWED_SURVIVOR_SURVIVES && !keys_equal(heading, "[costs several]")) {
        return set_error(error, "%s:%d: a heading is [survives] or [costs several].", reader->path,
                         reader->line);
    }
    return check_explained(reader, error);
}

static bool read_key(SurvivorReader *reader, const char *key, GError **error) {
    const AllowedSurvivor *earlier = find_allowed_survivor(reader->survivors, key);
    if (earlier != NULL) {
        return set_error(error, "%s:%d: this mutant is already listed on line %d. Remove one.",
                         reader->path, reader->line, earlier->line);
    }
    const AllowedSurvivor allowed = {g_strdup(key), reader->kind, reader->line};
    g_ptr_array_add(reader->survivors, g_memdup2(&allowed, sizeof allowed));
    reader->unexplained = reader->unexplained > 0 ? reader->unexplained : reader->line;
    return true;
}

static bool read_line(SurvivorReader *reader, const char *line, GError **error) {
    if (*line == '\0' || *line == '#') {
        return true;
    }
    if (g_regex_match_simple("\\{.*=>.*\\}", line, 0, 0)) {
        return read_key(reader, line, error);
    }
    if (*line == '[') {
        return read_heading(reader, line, error);
    }
    reader->unexplained = 0;
    return true;
}

GPtrArray *read_allowed_survivors(const char *path, GError **error) {
    g_autofree char *text = is_file(path) ? read_text(path, error) : g_strdup("");
    if (text == NULL) {
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) survivors = g_ptr_array_new_with_free_func(allowed_survivor_free);
    SurvivorReader reader = {path, survivors, ALLOWED_SURVIVOR_SURVIVES, 1, 0};
    for (; lines[reader.line - 1] != NULL; reader.line++) {
        if (!read_line(&reader, g_strstrip(lines[reader.line - 1]), error)) {
            return NULL;
        }
    }
    return check_explained(&reader, error) ? g_steal_pointer(&survivors) : NULL;
}
