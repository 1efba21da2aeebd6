#include "base/scratch.h"

#include "base/error.h"
#include "base/files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define PREFIX "examiner-scratch-"

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path) {
    const int folder = open_folder(path);
    if (folder < 0) {
        return;
    }
    struct stat status;
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
        flock(folder, LOCK_EX | LOCK_NB) == 0) {
        remove_tree(path);
    }
    close(folder);
}

static void sweep(const char *parent) {
    g_auto(GStrv) names = list_folder(parent);
    for (char **name = names; *name != NULL; name++) {
        if (g_str_has_prefix(*name, PREFIX)) {
            g_autofree char *path = join_path(parent, *name);
            remove_if_abandoned(path);
        }
    }
}

/* Returns -1 if another run swept the folder away between its creation and its locking. */
static int lock_folder(const char *path) {
    const int folder = open_folder(path);
    if (folder >= 0 && (flock(folder, LOCK_EX) != 0 || chmod(path, 0711) != 0)) {
        close(folder);
        return -1;
    }
    return folder;
}

Scratch *scratch_new(GError **error) {
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    sweep(parent);
    for (int attempt = 0; attempt < 10; attempt++) {
        g_autofree char *path = join_path(parent, PREFIX "XXXXXX");
        const int lock = g_mkdtemp(path) != NULL ? lock_folder(path) : -1;
        if (lock >= 0) {
            Scratch *scratch = g_new(Scratch, 1);
            *scratch = (Scratch){.path = g_steal_pointer(&path), .lock = lock};
            return scratch;
        }
    }
    set_system_error(error, "cannot create a temporary folder in %s (set TMPDIR to another)",
                     parent);
    return NULL;
}

void scratch_free(Scratch *scratch) {
    remove_tree(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
