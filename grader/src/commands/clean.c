/* examiner clean: removes what run and compare wrote. Each file goes by its name, and a folder only
 * once it is empty, so nothing of the student's own can go with them. */
#include "base/files.h"
#include "base/list.h"
#include "commands/compare/side_by_side.h"
#include "commands/request.h"
#include "commands/student/terminal.h"

#include <unistd.h>

/* Returns whether there was such a file. */
static bool remove_file(const char *folder, const char *name) {
    g_autofree char *path = join_path(folder, name);
    g_autofree char *shown = shown_path(path);
    const bool is_removed = unlink(path) == 0;
    if (is_removed) {
        say("Removed %s\n", shown);
    }
    return is_removed;
}

static bool clean_folder(const char *folder, const Exam *exam) {
    g_autofree char *build = join_path(folder, "build");
    g_autofree char *compared = join_path(folder, COMPARE_FOLDER);
    bool has_removed = false;
    FOR_EACH_TEXT (name, COMPARE_FILES) {
        has_removed |= remove_file(compared, name);
    }
    for (guint i = 0; exam != NULL && i < exam->programs->len; i++) {
        has_removed |= remove_file(build, ((const Program *)exam->programs->pdata[i])->name);
    }
    rmdir(compared);
    rmdir(build);
    return has_removed;
}

int command_clean(GStrv words) {
    g_auto(Request) request = {0};
    const GOptionEntry options[] = {exam_option(&request), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Removes what run and compare wrote, and none of your own files.",
                      options, &request, &error);
    if (selection == NULL) {
        return report_error(error);
    }
    bool has_removed = clean_folder(".", NULL);
    FOR_EACH (const Work, work, selection->works) {
        has_removed |= clean_folder(work->path, work->exam);
    }
    say("%s", has_removed ? "" : "Nothing is left of make run or make compare.\n");
    return 0;
}
