#include "base/scratch.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#define PREFIX "examiner-scratch-"
#define MODE 0711

static int open_folder(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* A folder gets its final mode only once it is locked, so one with another may be just starting. */
static bool is_abandoned(int folder) {
    struct stat status;
    struct flock probe = {.l_type = F_WRLCK};
    return fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
           ((status.st_mode & 0777) == MODE || time(NULL) - status.st_mtime > 3600) &&
           fcntl(folder, F_OFD_GETLK, &probe) == 0 && probe.l_type == F_UNLCK;
}

static void remove_if_abandoned(const char *path) {
    const int folder = open_folder(path);
    if (folder >= 0) {
        if (is_abandoned(folder)) {
            remove_tree(path);
        }
        close(folder);
    }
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

static bool lets_others_through(const char *folder) {
    struct stat status;
    g_autofree char *parent = g_path_get_dirname(folder);
    return stat(folder, &status) == 0 && (status.st_mode & S_IXOTH) != 0 &&
           (g_str_equal(parent, folder) || lets_others_through(parent));
}

/* Programs must run there, and root hands its work to a user who could not enter a private one. */
static bool is_suitable(const char *folder) {
    struct statvfs disk;
    return statvfs(folder, &disk) == 0 && (disk.f_flag & ST_NOEXEC) == 0 &&
           (geteuid() != 0 || lets_others_through(folder));
}

/* A TMPDIR that does not exist is the user's mistake, which the caller reports. */
static char *temporary_folder(void) {
    const char *chosen = g_getenv("TMPDIR");
    const char *usual = chosen != NULL && *chosen != '\0' ? chosen : "/tmp";
    FOR_EACH_TEXT (folder, TEXTS(usual, "/tmp", "/var/tmp", "/dev/shm", g_get_user_cache_dir(),
                                 g_get_home_dir())) {
        char resolved[PATH_MAX];
        if (is_folder(usual) && realpath(folder, resolved) != NULL && is_suitable(resolved) &&
            access(resolved, W_OK) == 0) {
            return g_strdup(resolved);
        }
    }
    return g_canonicalize_filename(usual, NULL);
}

Scratch *scratch_new(GError **error) {
    g_autofree char *parent = temporary_folder();
    g_autofree char *path = join_path(parent, PREFIX "XXXXXX");
    sweep(parent);
    const int lock = g_mkdtemp(path) != NULL ? open_folder(path) : -1;
    if (lock < 0 || fcntl(lock, F_OFD_SETLK, &(struct flock){.l_type = F_RDLCK}) != 0 ||
        fchmod(lock, MODE) != 0) {
        set_system_error(error, "cannot create a temporary folder in %s (set TMPDIR to another)",
                         parent);
        return NULL;
    }
    Scratch *scratch = g_new(Scratch, 1);
    *scratch = (Scratch){.path = g_steal_pointer(&path), .lock = lock};
    return scratch;
}

void scratch_free(Scratch *scratch) {
    remove_tree(scratch->path);
    close(scratch->lock);
    g_free(scratch->path);
    g_free(scratch);
}
