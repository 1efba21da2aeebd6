#include "commands/student/saves.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

#include <signal.h>
#include <stdint.h>
#include <sys/stat.h>

enum { DEEPEST = 3, PAUSE_NANOSECONDS = 150 * 1000 * 1000 };

struct Saves {
    const GPtrArray *works;
    GPtrArray *stamps; /* A string for each Work. */
};

static void stamp_file(GString *stamp, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        g_string_append_printf(stamp, "%s %jd %jd.%ld\n", path, (intmax_t)status.st_size,
                               (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
}

/* An editor's swap and backup files, and what the other commands write, are no saves. */
static void stamp_folder(GString *stamp, const Exam *exam, const char *folder, int depth) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (*name == '.' || g_str_equal(name, "build")) {
            continue;
        }
        if (has_c_suffix(name) || list_contains(exam->files, name)) {
            stamp_file(stamp, path);
        } else if (depth < DEEPEST && is_folder(path)) {
            stamp_folder(stamp, exam, path, depth + 1);
        }
    }
}

static char *stamp_of(const Work *work) {
    GString *stamp = g_string_new(NULL);
    if (is_folder(work->path)) {
        stamp_folder(stamp, work->exam, work->path, 0);
    } else {
        stamp_file(stamp, work->path);
    }
    return g_string_free(stamp, FALSE);
}

Saves *saves_new(const GPtrArray *works) {
    Saves *saves = g_new(Saves, 1);
    *saves = (Saves){works, g_ptr_array_new_with_free_func(g_free)};
    FOR_EACH (const Work, work, works) {
        g_ptr_array_add(saves->stamps, stamp_of(work));
    }
    return saves;
}

void saves_free(Saves *saves) {
    g_ptr_array_unref(saves->stamps);
    g_free(saves);
}

/* Returns false on Ctrl-C. It stays blocked afterwards, until the next pause or task sees it. */
static bool pause_briefly(void) {
    sigset_t stops;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, NULL);
    return sigtimedwait(&stops, NULL, &(struct timespec){0, PAUSE_NANOSECONDS}) < 0;
}

static bool has_changed(Saves *saves, guint index) {
    g_autofree char *before = saves->stamps->pdata[index];
    saves->stamps->pdata[index] = stamp_of(saves->works->pdata[index]);
    return !g_str_equal(before, saves->stamps->pdata[index]);
}

const Work *await_save(Saves *saves) {
    int saved = -1;
    while (pause_briefly()) {
        if (saved >= 0 && !has_changed(saves, saved)) {
            return saves->works->pdata[saved];
        }
        for (guint i = 0; saved < 0 && i < saves->works->len; i++) {
            saved = has_changed(saves, i) ? (int)i : -1;
        }
    }
    return NULL;
}
