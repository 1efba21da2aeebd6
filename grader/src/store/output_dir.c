#include "store/output_dir.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_NAMED = 6 };

static bool exists(const char *path) {
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
}

static char *checksum_of(const void *content, gsize size) {
    return g_compute_checksum_for_data(G_CHECKSUM_MD5, content, size);
}

/* "" for what is not a file that we can read. */
static char *checksum_at(const char *path) {
    g_autofree char *content = NULL;
    gsize size = 0;
    return is_file(path) && g_file_get_contents(path, &content, &size, NULL)
               ? checksum_of(content, size)
               : g_strdup("");
}

OutputDir *output_dir_open(const char *folder) {
    OutputDir *output = g_new(OutputDir, 1);
    *output = (OutputDir){g_strdup(folder), tree_by_name(g_free), tree_by_name(g_free),
                          .moved = LIST_OF(g_free)};
    g_autofree char *path = join_path(folder, WRITTEN_LIST);
    g_autofree char *list = NULL;
    output->is_listed = g_file_get_contents(path, &list, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(output->is_listed ? list : "", "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        const char *gap = strstr(line, "  ");
        if (gap != NULL) {
            g_autofree char *checksum = g_strndup(line, gap - line);
            g_tree_insert(output->earlier, g_strdup(gap + 2),
                          g_strjoin(",", checksum, g_tree_lookup(output->earlier, gap + 2), NULL));
        }
    }
    return output;
}

void output_dir_free(OutputDir *output) {
    g_free(output->folder);
    g_tree_unref(output->earlier);
    g_tree_unref(output->current);
    g_free(output->aside);
    g_ptr_array_unref(output->moved);
    g_free(output);
}

/* Named by the time, so that they sort in the order they were made. */
static char *new_aside_folder(const OutputDir *output) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%F_%H.%M.%S");
    char *path = join_path(output->folder, SET_ASIDE, time);
    for (int count = 2; exists(path); count++) {
        g_free(path);
        path = g_strdup_printf("%s/" SET_ASIDE "/%s_%02d", output->folder, time, count);
    }
    return path;
}

/* A student's folder of pictures goes with its last picture. */
static void remove_empty_parent(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    rmdir(parent);
}

bool output_dir_set_aside(OutputDir *output, const char *name, GError **error) {
    g_autofree char *from = join_path(output->folder, name);
    if (!exists(from)) {
        return true;
    }
    output->aside = output->aside != NULL ? output->aside : new_aside_folder(output);
    g_autofree char *to = join_path(output->aside, name);
    g_autofree char *parent = g_path_get_dirname(to);
    if (!make_folder(parent, error)) {
        return false;
    }
    if (rename(from, to) != 0) {
        return set_system_error(error, "cannot move %s aside", from);
    }
    remove_empty_parent(from);
    return true;
}

bool output_dir_set_all_aside(OutputDir *output, GError **error) {
    FOR_EACH_FILE (node, output->earlier) {
        if (!output_dir_set_aside(output, g_tree_node_key(node), error)) {
            return false;
        }
    }
    return output_dir_set_aside(output, WRITTEN_LIST, error);
}

/* Moves a file aside, unless it is as the last run wrote it or as this one would. */
static bool spare(OutputDir *output, const char *name, GError **error) {
    g_autofree char *path = join_path(output->folder, name);
    g_autofree char *found = checksum_at(path);
    const char *earlier = g_tree_lookup(output->earlier, name);
    if (!exists(path) || (*found != '\0' && earlier != NULL && strstr(earlier, found) != NULL) ||
        g_strcmp0(found, g_tree_lookup(output->current, name)) == 0) {
        return true;
    }
    g_ptr_array_add(output->moved, g_strdup(name));
    return output_dir_set_aside(output, name, error);
}

/* A file joins the list before it changes, so that a run that is killed leaves none that looks like
 * the teacher's. At worst, a failure here has one set aside for nothing. */
static void announce(const OutputDir *output, const char *name, const char *checksum) {
    g_autofree char *path = join_path(output->folder, WRITTEN_LIST);
    const int list = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (list >= 0) {
        dprintf(list, "%s  %s\n", checksum, name);
        close(list);
    }
}

bool output_dir_put(OutputDir *output, const char *name, const void *content, gsize size,
                    GError **error) {
    g_autofree char *path = join_path(output->folder, name);
    char *checksum = checksum_of(content, size);
    g_tree_insert(output->current, g_strdup(name), checksum);
    if (output_dir_has_changed(output, name)) {
        announce(output, name, checksum);
    }
    return spare(output, name, error) && write_file(path, content, (gssize)size, error);
}

void output_dir_adopt(OutputDir *output, const char *name) {
    g_autofree char *path = join_path(output->folder, name);
    if (is_file(path)) {
        g_tree_insert(output->earlier, g_strdup(name), g_strdup("?"));
        output_dir_keep(output, name);
    }
}

void output_dir_keep(OutputDir *output, const char *name) {
    const char *checksum = g_tree_lookup(output->earlier, name);
    if (checksum != NULL) {
        g_tree_insert(output->current, g_strdup(name), g_strdup(checksum));
    }
}

bool output_dir_was_edited(const OutputDir *output, const char *name) {
    g_autofree char *path = join_path(output->folder, name);
    g_autofree char *found = checksum_at(path);
    const char *earlier = g_tree_lookup(output->earlier, name);
    return earlier != NULL && strchr(earlier, '?') == NULL && strstr(earlier, found) == NULL;
}

bool output_dir_has_changed(const OutputDir *output, const char *name) {
    return g_strcmp0(g_tree_lookup(output->earlier, name), g_tree_lookup(output->current, name)) !=
           0;
}

static bool sweep(OutputDir *output, GError **error) {
    FOR_EACH_FILE (node, output->earlier) {
        const char *name = g_tree_node_key(node);
        g_autofree char *path = join_path(output->folder, name);
        if (g_tree_lookup(output->current, name) == NULL) {
            if (!spare(output, name, error)) {
                return false;
            }
            unlink(path);
            remove_empty_parent(path);
        }
    }
    return true;
}

static void tell_moved(const OutputDir *output, GString *summary) {
    const guint count = output->moved->len;
    g_ptr_array_set_size(output->moved, (int)MIN(count, MOST_NAMED));
    g_autofree char *names = names_joined(output->moved, ", ");
    g_string_append_printf(
        summary, "  Moved aside, as you may have written or edited %s: %s%s\n    Now in %s\n",
        count == 1 ? "it" : "them", names, count > MOST_NAMED ? "..." : "", output->aside);
}

bool output_dir_close(OutputDir *output, GString *summary, GError **error) {
    if (!sweep(output, error)) {
        return false;
    }
    if (output->moved->len > 0) {
        tell_moved(output, summary);
    }
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH_FILE (node, output->current) {
        g_string_append_printf(list, "%s  %s\n", (const char *)g_tree_node_value(node),
                               (const char *)g_tree_node_key(node));
    }
    g_autofree char *path = join_path(output->folder, WRITTEN_LIST);
    return (list->len == 0 && !output->is_listed) || write_file(path, list->str, -1, error);
}
