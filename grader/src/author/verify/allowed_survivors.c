#include "author/verify/allowed_survivors.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#define SPACES " \t"

typedef struct {
    const char *path;
    GPtrArray *excuses;
    ExcuseKind kind;
    int line;
    int unexplained; /* The line of the first mutant that still waits for its reason, or 0. */
} Reader;

gboolean keys_equal(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, SPACES);
        b += strspn(b, SPACES);
        if (*a != *b || *a == '\0') {
            return *a == *b;
        }
    }
}

const Excuse *find_excuse(const GPtrArray *excuses, const char *key) {
    FOR_EACH (const Excuse, excuse, excuses) {
        if (keys_equal(excuse->key, key)) {
            return excuse;
        }
    }
    return NULL;
}

static void excuse_free(void *data) {
    g_free(((Excuse *)data)->key);
    g_free(data);
}

static bool check_explained(const Reader *reader, GError **error) {
    return reader->unexplained == 0 ||
           set_error(error, "%s:%d: this mutant has no reason. Give one on a line below it.",
                     reader->path, reader->unexplained);
}

static bool read_heading(Reader *reader, const char *line, GError **error) {
    g_autofree char *heading = g_ascii_strdown(line, -1);
    reader->kind = keys_equal(heading, "[survives]") ? EXCUSE_SURVIVES : EXCUSE_COSTS_SEVERAL;
    if (reader->kind != EXCUSE_SURVIVES && !keys_equal(heading, "[costs several]")) {
        return set_error(error, "%s:%d: a heading is [survives] or [costs several].", reader->path,
                         reader->line);
    }
    return check_explained(reader, error);
}

static bool read_key(Reader *reader, const char *key, GError **error) {
    const Excuse *earlier = find_excuse(reader->excuses, key);
    if (earlier != NULL) {
        return set_error(error, "%s:%d: this mutant is already listed on line %d. Remove one.",
                         reader->path, reader->line, earlier->line);
    }
    const Excuse excuse = {g_strdup(key), reader->kind, reader->line};
    g_ptr_array_add(reader->excuses, g_memdup2(&excuse, sizeof excuse));
    reader->unexplained = reader->unexplained > 0 ? reader->unexplained : reader->line;
    return true;
}

static bool read_line(Reader *reader, const char *line, GError **error) {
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

GPtrArray *read_excuses(const char *path, GError **error) {
    g_autofree char *text = is_file(path) ? read_text(path, error) : g_strdup("");
    if (text == NULL) {
        return NULL;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GPtrArray) excuses = g_ptr_array_new_with_free_func(excuse_free);
    Reader reader = {path, excuses, EXCUSE_SURVIVES, 1, 0};
    for (; lines[reader.line - 1] != NULL; reader.line++) {
        if (!read_line(&reader, g_strstrip(lines[reader.line - 1]), error)) {
            return NULL;
        }
    }
    return check_explained(&reader, error) ? g_steal_pointer(&excuses) : NULL;
}
