#include "store/output_dir.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_NAMED = 6 };

#define UNKNOWN "?"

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

Shelf *shelf_open(const char *folder) {
    Shelf *shelf = g_new(Shelf, 1);
    *shelf = (Shelf){g_strdup(folder), tree_by_name(g_free), tree_by_name(g_free),
                     .moved = LIST_OF(g_free)};
    g_autofree char *path = join_path(folder, SHELF_LIST);
    g_autofree char *list = NULL;
    shelf->is_listed = g_file_get_contents(path, &list, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(shelf->is_listed ? list : "", "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        const char *gap = strstr(line, "  ");
        if (gap != NULL) {
            g_autofree char *checksum = g_strndup(line, gap - line);
            g_tree_insert(shelf->earlier, g_strdup(gap + 2),
                          g_strjoin(",", checksum, g_tree_lookup(shelf->earlier, gap + 2), NULL));
        }
    }
    return shelf;
}

void shelf_free(Shelf *shelf) {
    g_free(shelf->folder);
    g_tree_unref(shelf->earlier);
    g_tree_unref(shelf->current);
    g_free(shelf->aside);
    g_ptr_array_unref(shelf->moved);
    g_free(shelf);
}

/* Named by the time, so that they sort in the order they were made. */
static char *new_aside_folder(const Shelf *shelf) {
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *time = g_date_time_format(now, "%F_%H.%M.%S");
    char *path = join_path(shelf->folder, SET_ASIDE, time);
    for (int count = 2; exists(path); count++) {
        g_free(path);
        path = g_strdup_printf("%s/" SET_ASIDE "/%s_%02d", shelf->folder, time, count);
    }
    return path;
}

/* A student's folder of pictures goes with its last picture. */
static void remove_empty_parent(const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    rmdir(parent);
}

bool shelf_set_aside(Shelf *shelf, const char *name, GError **error) {
    g_autofree char *from = join_path(shelf->folder, name);
    if (!exists(from)) {
        return true;
    }
    shelf->aside = shelf->aside != NULL ? shelf->aside : new_aside_folder(shelf);
    g_autofree char *to = join_path(shelf->aside, name);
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

bool shelf_set_all_aside(Shelf *shelf, GError **error) {
    FOR_EACH_FILE (node, shelf->earlier) {
        if (!shelf_set_aside(shelf, g_tree_node_key(node), error)) {
            return false;
        }
    }
    return shelf_set_aside(shelf, SHELF_LIST, error);
}

/* Moves a file aside, unless it is as the last run wrote it or as this one would. */
static bool spare(Shelf *shelf, const char *name, GError **error) {
    g_autofree char *path = join_path(shelf->folder, name);
    g_autofree char *found = checksum_at(path);
    const char *earlier = g_tree_lookup(shelf->earlier, name);
    if (!exists(path) || (*found != '\0' && earlier != NULL && strstr(earlier, found) != NULL) ||
        g_strcmp0(found, g_tree_lookup(shelf->current, name)) == 0) {
        return true;
    }
    if (g_strcmp0(earlier, UNKNOWN) == 0) {
        shelf->unlisted++;
    } else {
        g_ptr_array_add(shelf->moved, g_strdup(name));
    }
    return shelf_set_aside(shelf, name, error);
}

/* A file joins the list before it changes, so that a run that is killed leaves none that looks like
 * the teacher's. At worst, a failure here has one set aside for nothing. */
static void announce(const Shelf *shelf, const char *name, const char *checksum) {
    g_autofree char *path = join_path(shelf->folder, SHELF_LIST);
    const int list = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (list >= 0) {
        dprintf(list, "%s  %s\n", checksum, name);
        close(list);
    }
}

bool shelf_put(Shelf *shelf, const char *name, const void *content, gsize size, GError **error) {
    g_autofree char *path = join_path(shelf->folder, name);
    char *checksum = checksum_of(content, size);
    g_tree_insert(shelf->current, g_strdup(name), checksum);
    if (shelf_has_changed(shelf, name)) {
        announce(shelf, name, checksum);
    }
    return spare(shelf, name, error) && write_file(path, content, (gssize)size, error);
}

void shelf_adopt(Shelf *shelf, const char *name, const char *content) {
    g_autofree char *path = join_path(shelf->folder, name);
    if (is_file(path)) {
        g_tree_insert(shelf->earlier, g_strdup(name),
                      content != NULL ? checksum_of(content, strlen(content)) : g_strdup(UNKNOWN));
    }
}

void shelf_keep(Shelf *shelf, const char *name) {
    const char *checksum = g_tree_lookup(shelf->earlier, name);
    if (checksum != NULL) {
        g_tree_insert(shelf->current, g_strdup(name), g_strdup(checksum));
    }
}

bool shelf_has_changed(const Shelf *shelf, const char *name) {
    return g_strcmp0(g_tree_lookup(shelf->earlier, name), g_tree_lookup(shelf->current, name)) != 0;
}

static bool sweep(Shelf *shelf, GError **error) {
    FOR_EACH_FILE (node, shelf->earlier) {
        const char *name = g_tree_node_key(node);
        g_autofree char *path = join_path(shelf->folder, name);
        if (g_tree_lookup(shelf->current, name) == NULL) {
            if (!spare(shelf, name, error)) {
                return false;
            }
            unlink(path);
            remove_empty_parent(path);
        }
    }
    return true;
}

static void tell_moved(const Shelf *shelf, GString *summary) {
    const guint count = shelf->moved->len;
    g_ptr_array_set_size(shelf->moved, (int)MIN(count, MOST_NAMED));
    g_autofree char *names = names_joined(shelf->moved, ", ");
    g_string_append_printf(
        summary, "  Moved aside, as you may have written or edited %s: %s%s\n    Now in %s\n",
        count == 1 ? "it" : "them", names, count > MOST_NAMED ? "..." : "", shelf->aside);
}

bool shelf_close(Shelf *shelf, GString *summary, GError **error) {
    if (!sweep(shelf, error)) {
        return false;
    }
    if (shelf->moved->len > 0) {
        tell_moved(shelf, summary);
    }
    if (shelf->unlisted > 0) {
        g_string_append_printf(summary, "  The pages of version 1.0 are kept in %s\n",
                               shelf->aside);
    }
    g_autoptr(GString) list = g_string_new(NULL);
    FOR_EACH_FILE (node, shelf->current) {
        g_string_append_printf(list, "%s  %s\n", (const char *)g_tree_node_value(node),
                               (const char *)g_tree_node_key(node));
    }
    g_autofree char *path = join_path(shelf->folder, SHELF_LIST);
    return (list->len == 0 && !shelf->is_listed) || write_file(path, list->str, -1, error);
}
