#include "host/workspace.h"

#include "host/loading.h"
#include "host/openings.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE = 4096, DEEPEST = 64 };

static const char *folder;
static struct stat top;

bool workspace_open(void) {
    folder = getenv("WORKSPACE");
    return folder == NULL || fstatat(AT_FDCWD, folder, &top, 0) == 0;
}

bool workspace_enter(void) {
    return folder == NULL || chdir(folder) == 0;
}

/* Not nftw, whose calls to malloc would move the blocks of later cases. What cannot be measured
 * counts as too much. */
static long long walk(int parent, const char *name, int depth, bool removes) {
    const int fd =
        depth < DEEPEST ? syscall(SYS_openat, parent, name, O_DIRECTORY | O_NOFOLLOW) : -1;
    if (fd < 0) {
        return errno == ENOENT ? 0 : WORKSPACE_LIMIT;
    }
    long long total = 0;
    _Alignas(struct dirent64) char entries[1024];
    for (ssize_t size; (size = getdents64(fd, entries, sizeof entries)) > 0;) {
        for (const struct dirent64 *entry = (void *)entries; (char *)entry < entries + size;
             entry = (void *)((char *)entry + entry->d_reclen)) {
            struct stat status;
            if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
                fstatat(fd, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
                continue;
            }
            const bool is_folder = S_ISDIR(status.st_mode);
            if (is_folder && status.st_dev != top.st_dev) {
                continue; /* A compiler or a Valgrind that is installed under /tmp. */
            }
            total +=
                PAGE + (is_folder ? walk(fd, entry->d_name, depth + 1, removes) : status.st_size);
            if (removes) {
                unlinkat(fd, entry->d_name, is_folder ? AT_REMOVEDIR : 0);
            }
        }
    }
    close(fd);
    return total;
}

long long workspace_size(void) {
    return folder != NULL ? walk(AT_FDCWD, folder, 0, false) : 0;
}

void workspace_empty(void) {
    walk(AT_FDCWD, folder, 0, true);
}

/* Never inlined: libc's headers deny that a path can be NULL, and the test would be dropped. */
static __attribute__((noinline)) const char *translate(const char *path) {
    static __thread char results[2][PATH_MAX];
    static __thread int turn;
    if (folder == NULL || path == NULL || *path != '/' ||
        strncmp(path, folder, strlen(folder)) == 0) {
        return path;
    }
    if (strncmp(path, "/tmp", 4) == 0 && (path[4] == '/' || path[4] == '\0')) {
        turn = !turn;
        snprintf(results[turn], PATH_MAX, "%s%s", folder, path + 4);
        return results[turn];
    }
    const int fd = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_NONBLOCK);
    if (fd >= 0) {
        close(fd);
    }
    return fd < 0 && errno == EACCES ? "" : path;
}

const char *workspace_path(const char *path) {
    if (workspace_size() >= WORKSPACE_LIMIT) {
        raise(SIGXFSZ);
    }
    return translate(path);
}

/* The definitions below take the place of libc's, and pass on to them. */

#define TRANSLATED(Type, name, parameters, ...)                                                    \
    Type name parameters {                                                                         \
        return LIBC(name)(__VA_ARGS__);                                                            \
    }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
TRANSLATED(DIR *, opendir, (const char *path), translate(path))
TRANSLATED(int, mkdir, (const char *path, mode_t mode), translate(path), mode)
TRANSLATED(int, access, (const char *path, int mode), translate(path), mode)
TRANSLATED(int, stat, (const char *path, struct stat *status), translate(path), status)
TRANSLATED(int, rename, (const char *from, const char *to), translate(from), translate(to))
TRANSLATED(int, remove, (const char *path), translate(path))
TRANSLATED(int, unlink, (const char *path), translate(path))
TRANSLATED(int, rmdir, (const char *path), translate(path))
TRANSLATED(int, chdir, (const char *path), translate(path))

int creat(const char *path, mode_t mode) {
    return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
}

DIR *fdopendir(int fd) {
    DIR *stream = LIBC(fdopendir)(fd);
    if (stream != NULL) {
        forget_opening(fd);
    }
    return stream;
}

int mkstemp(char *pattern) {
    char *name = (char *)workspace_path(pattern);
    const int fd = mkostemp(name, 0);
    if (fd >= 0) {
        memmove(strchr(pattern, '\0') - 6, strchr(name, '\0') - 6, 6);
    }
    return note_descriptor(fd);
}

FILE *tmpfile(void) {
    char name[] = "/tmp/tmpfXXXXXX";
    const int fd = mkstemp(name);
    return fd >= 0 && unlink(name) == 0 ? fdopen(fd, "w+") : NULL;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
