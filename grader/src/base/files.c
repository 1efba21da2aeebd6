#include "base/files.h"

#include "base/error.h"
#include "base/list.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

bool has_c_suffix(const char *name) {
    return g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h");
}

bool is_folder(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

char *real_path(const char *path) {
    char resolved[PATH_MAX];
    if (realpath(path, resolved) != NULL) {
        return g_strdup(resolved);
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *parent = g_path_get_dirname(absolute);
    g_autofree char *name = g_path_get_basename(absolute);
    g_autofree char *resolved_parent = real_path(parent);
    return join_path(resolved_parent, name);
}

bool is_inside(const char *path, const char *folder) {
    g_autofree char *resolved_path = real_path(path);
    g_autofree char *resolved_folder = real_path(folder);
    g_autofree char *inner = join_path(resolved_path, "/");
    g_autofree char *outer = join_path(resolved_folder, "/");
    return g_str_has_prefix(inner, outer);
}

bool make_folder(const char *path, GError **error) {
    return g_mkdir_with_parents(path, 0777) == 0 ||
           set_system_error(error, "cannot create the folder %s", path);
}

GStrv list_folder(const char *path) {
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_texts);
    g_ptr_array_add(names, NULL);
    return (GStrv)g_ptr_array_free(names, FALSE);
}

static bool has_content(const char *path, const void *content, gsize size) {
    struct stat status;
    g_autofree char *bytes = NULL;
    gsize found = 0;
    return stat(path, &status) == 0 && (gsize)status.st_size == size &&
           g_file_get_contents(path, &bytes, &found, NULL) && found == size &&
           (size == 0 || memcmp(bytes, content, size) == 0);
}

static bool write_all(int fd, const char *bytes, gsize size) {
    while (size > 0) {
        const ssize_t written = write(fd, bytes, size);
        if (written < 0) {
            return false;
        }
        bytes += written;
        size -= written;
    }
    return true;
}

/* Each folder has one draft file, used under the folder's lock: a run that is killed leaves at most
 * that one behind, and the next write takes it over. */
static bool replace_file(int folder, const char *name, const void *content, gsize size) {
    static const char draft[] = ".draft";
    flock(folder, LOCK_EX);
    const int fd =
        openat(folder, draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (fd < 0) {
        return false;
    }
    const bool written = write_all(fd, content, size);
    if (close(fd) == 0 && written && renameat(folder, draft, folder, name) == 0) {
        return true;
    }
    const int cause = errno;
    unlinkat(folder, draft, 0);
    errno = cause;
    return false;
}

bool write_file(const char *path, const void *content, gssize size, GError **error) {
    const gsize length = size < 0 ? strlen(content) : (gsize)size;
    if (has_content(path, content, length)) {
        return true;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    if (!make_folder(parent, error)) {
        return false;
    }
    const int folder = open(parent, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const bool written = (folder >= 0 && replace_file(folder, name, content, length)) ||
                         set_system_error(error, "cannot write %s", path);
    if (folder >= 0) {
        close(folder);
    }
    return written;
}

bool write_checked(const char *path, const char *text, GError **error) {
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1);
    g_autofree char *whole = g_strconcat(text, "\n", sum, NULL);
    return write_file(path, whole, -1, error);
}

char *read_checked(const char *path) {
    g_autofree char *text = NULL;
    const char *end = g_file_get_contents(path, &text, NULL, NULL) ? strrchr(text, '\n') : NULL;
    g_autofree char *sum =
        end != NULL ? g_compute_checksum_for_string(G_CHECKSUM_MD5, text, end - text) : NULL;
    return sum != NULL && g_str_equal(sum, end + 1) ? g_strndup(text, end - text) : NULL;
}

static bool copy_file(const char *from, const char *to, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_get_contents(from, &bytes, &size, error) || !write_file(to, bytes, size, error)) {
        return false;
    }
    return chmod(to, access(from, X_OK) == 0 ? 0755 : 0644) == 0 ||
           set_system_error(error, "cannot set the permissions of %s", to);
}

bool copy_tree(const char *from, const char *to, GError **error) {
    if (!is_folder(from)) {
        return copy_file(from, to, error);
    }
    g_auto(GStrv) names = list_folder(from);
    bool copied = make_folder(to, error);
    for (char **name = names; copied && *name != NULL; name++) {
        g_autofree char *source = join_path(from, *name);
        g_autofree char *target = join_path(to, *name);
        copied = copy_tree(source, target, error);
    }
    return copied;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int type G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED) {
    remove(path);
    return 0;
}

void remove_tree(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void checksum_tree(GChecksum *checksum, const char *path) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (is_file(path) && g_file_get_contents(path, &bytes, &size, NULL)) {
        g_checksum_update(checksum, (const guchar *)&size, sizeof size);
        g_checksum_update(checksum, (const guchar *)bytes, size);
    }
    g_auto(GStrv) names = list_folder(path);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *child = join_path(path, *name);
        g_checksum_update(checksum, (const guchar *)*name, strlen(*name) + 1);
        checksum_tree(checksum, child);
    }
}

/* ---- The project's own files ---- */

char *home_path(const char *relative) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *build = g_path_get_dirname(program != NULL ? program : "build/examiner");
    g_autofree char *home = g_path_get_dirname(build);
    return g_canonicalize_filename(relative, home);
}
