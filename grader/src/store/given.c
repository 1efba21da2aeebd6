#include "store/given.h"

#include "base/files.h"
#include "base/list.h"
#include "model/result.h"
#include "store/stored_class.h"

#include <sys/stat.h>
#include <unistd.h>

static GTree *read_group(GKeyFile *state, const char *group) {
    GTree *values = tree_by_name(g_free);
    g_auto(GStrv) keys = g_key_file_get_keys(state, group, NULL, NULL);
    for (gsize i = 0; keys != NULL && keys[i] != NULL; i++) {
        g_tree_insert(values, g_strdup(keys[i]), g_key_file_get_value(state, group, keys[i], NULL));
    }
    return values;
}

static void write_group(GKeyFile *state, const char *group, GTree *values) {
    for (GTreeNode *node = g_tree_node_first(values); node != NULL; node = g_tree_node_next(node)) {
        g_key_file_set_value(state, group, g_tree_node_key(node), g_tree_node_value(node));
    }
}

Given *given_read(const char *exam_folder) {
    g_autofree char *path = join_path(exam_folder, STORE_FOLDER, GIVEN_STATE);
    g_autoptr(GKeyFile) state = g_key_file_new();
    g_key_file_load_from_file(state, path, G_KEY_FILE_NONE, NULL);
    GStrv exams = g_key_file_get_string_list(state, "run", "exams", NULL, NULL);
    Given *given = g_new(Given, 1);
    *given = (Given){join_path(exam_folder, STORE_FOLDER),
                     g_key_file_get_string(state, "run", "column", NULL),
                     exams != NULL ? exams : g_new0(char *, 1),
                     g_key_file_get_string(state, "run", "published", NULL),
                     read_group(state, "rows"),
                     read_group(state, "rubrics"),
                     read_group(state, "timed"),
                     read_group(state, "changes")};
    return given;
}

static void set_fact(GKeyFile *state, const char *key, const char *value) {
    if (value != NULL) {
        g_key_file_set_string(state, "run", key, value);
    }
}

bool given_write(const Given *given, GError **error) {
    g_autoptr(GKeyFile) state = g_key_file_new();
    set_fact(state, "column", given->column);
    set_fact(state, "published", given->published);
    g_key_file_set_string_list(state, "run", "exams", (const char *const *)given->exams,
                               g_strv_length(given->exams));
    write_group(state, "rows", given->rows);
    write_group(state, "rubrics", given->rubrics);
    write_group(state, "timed", given->timed);
    write_group(state, "changes", given->counts);
    g_autofree char *text = g_key_file_to_data(state, NULL, NULL);
    g_autofree char *path = join_path(given->folder, GIVEN_STATE);
    return write_file(path, text, -1, error);
}

void given_free(Given *given) {
    g_free(given->folder);
    g_free(given->column);
    g_strfreev(given->exams);
    g_free(given->published);
    g_tree_unref(given->rows);
    g_tree_unref(given->rubrics);
    g_tree_unref(given->timed);
    g_tree_unref(given->counts);
    g_free(given);
}

char *given_copy(const Given *given, const char *name) {
    g_autofree char *path = join_path(given->folder, name);
    return is_file(path) ? g_steal_pointer(&path) : NULL;
}

bool given_keep(const Given *given, const char *name, const char *path, GError **error) {
    g_autofree char *copy = join_path(given->folder, name);
    if (path == NULL) {
        unlink(copy);
        return true;
    }
    g_autofree char *content = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &content, &size, error) &&
           write_file(copy, content, (gssize)size, error);
}

static char *name_of_work(const Submission *submission) {
    g_autofree char *work = fingerprint_of_work(submission->files);
    return short_digest(TEXTS(submission->student, work));
}

bool given_times(const Given *given, const Submission *submission) {
    g_autofree char *name = name_of_work(submission);
    return g_tree_lookup(given->timed, name) != NULL;
}

void given_time_all(Given *given, const GPtrArray *submissions) {
    g_tree_remove_all(given->timed);
    for (guint i = 0; submissions != NULL && i < submissions->len; i++) {
        g_tree_insert(given->timed, name_of_work(submissions->pdata[i]), g_strdup("yes"));
    }
}

void append_stamp(GString *stamp, const char *path) {
    struct stat file;
    if (stat(path, &file) == 0) {
        g_string_append_printf(stamp, "%s %lld %lld.%ld\n", path, (long long)file.st_size,
                               (long long)file.st_ctim.tv_sec, file.st_ctim.tv_nsec);
    }
}
