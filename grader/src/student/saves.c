#include "student/saves.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

#include <stdint.h>
#include <sys/stat.h>

enum { DEEPEST = 3 };

struct Saves {
    const GPtrArray *works;
    GPtrArray *stamps; /* A string for each Work. */
    int changing;      /* The index of the one that is being saved, or -1. */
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
    *saves = (Saves){works, g_ptr_array_new_with_free_func(g_free), -1};
    FOR_EACH (const Work, work, works) {
        g_ptr_array_add(saves->stamps, stamp_of(work));
    }
    return saves;
}

void saves_free(Saves *saves) {
    g_ptr_array_unref(saves->stamps);
    g_free(saves);
}

static bool has_changed(Saves *saves, guint index) {
    g_autofree char *before = saves->stamps->pdata[index];
    saves->stamps->pdata[index] = stamp_of(saves->works->pdata[index]);
    return !g_str_equal(before, saves->stamps->pdata[index]);
}

const Work *look_for_save(Saves *saves) {
    const int changing = saves->changing;
    if (changing >= 0 && !has_changed(saves, changing)) {
        saves->changing = -1;
        return saves->works->pdata[changing];
    }
    for (guint i = 0; saves->changing < 0 && i < saves->works->len; i++) {
        saves->changing = has_changed(saves, i) ? (int)i : -1;
    }
    return NULL;
}
