/* run and clean: the student's own program, built for the debugger. */
#include "student/student.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "report/terminal.h"
#include "report/wording.h"
#include "student/assess.h"
#include "student/compare/compare.h"
#include "student/crash.h"
#include "student/program.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* The copies that are compiled go away, so the debugger is pointed to the student's own files. */
static char *build(const void *data, const char *folder, GError **error) {
    const Selection *selection = data;
    const Work *work = selection->works->pdata[0];
    if (!is_folder(work->path)) {
        set_error(error, "%s is not a folder: unpack it first", work->path);
        return NULL;
    }
    g_autoptr(Submission) submission = read_work(work, error);
    g_autofree char *sources = g_canonicalize_filename(work->path, NULL);
    g_autofree char *output = join_path(sources, "build", selection->program->name);
    g_autofree char *mapping = g_strdup_printf("-fdebug-prefix-map=%s/box=%s", folder, sources);
    g_autofree char *reporter = home_path("grader/templates/student/crash_report.c");
    const Recipe recipe = {submission, selection->program, .flags = TEXTS("-g", mapping),
                           .is_own = true, .extra_source = reporter};
    return submission != NULL && install_program(recipe, folder, output, error)
               ? g_steal_pointer(&output)
               : NULL;
}

int build_for_debugger(const Selection *selection) {
    g_autoptr(GError) error = NULL;
    g_autofree char *built = run_task(build, selection, &error);
    if (built == NULL) {
        return report_error(error);
    }
    g_autofree char *program = shown_path(built);
    g_autofree char *words = WORDS(MSG_BUILT_FOR_GDB, program);
    say("%s\n", words);
    return 0;
}

static void die_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static int explain_ending(int status, const Crash *crash) {
    if (WIFSIGNALED(status)) {
        fprintf(stderr, "\nYour program crashed: %s.\n", strsignal(WTERMSIG(status)));
        g_autofree char *cause = explain_crash(crash);
        g_autofree char *quoted = strpbrk(crash->path, " '\"$()&;") != NULL
                                      ? g_shell_quote(crash->path)
                                      : g_strdup(crash->path);
        g_autofree char *advice = WORDS(MSG_TRY_GDB, quoted);
        fprintf(stderr, "%s%s\n", cause, advice);
        return 128 + WTERMSIG(status);
    }
    if (status != 0) {
        fprintf(stderr, "\nYour program ended with status %d.\n", WEXITSTATUS(status));
    }
    return WEXITSTATUS(status);
}

int run_program(const Selection *selection, const char *arguments) {
    g_autoptr(GError) error = NULL;
    g_autofree char *built = run_task(build, selection, &error);
    g_autoptr(Scratch) reports = built != NULL ? scratch_new(&error) : NULL;
    if (reports == NULL) {
        return report_error(error);
    }
    g_autofree char *program = shown_path(built);
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *line = g_strjoin(" ", quoted, arguments, NULL);
    g_setenv("EXAM_SEED", DIGITS(g_random_int_range(1, G_MAXINT)), FALSE);
    g_unsetenv("GCONV_PATH"); /* That of a handout's own C library. */
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), "RUN_REPORTS", reports->path, TRUE);
    g_auto(GStrv) argv = NULL;
    int status = 0;
    die_with_parent(NULL);
    if (!g_shell_parse_argv(line, NULL, &argv, &error) ||
        !g_spawn_sync(NULL, argv, environment, G_SPAWN_CHILD_INHERITS_STDIN, die_with_parent, NULL,
                      NULL, NULL, &status, &error)) {
        return report_error(error);
    }
    const Crash crash = {selection->works->pdata[0],
                         selection->program,
                         program,
                         or_empty(arguments),
                         reports->path,
                         (int)g_ascii_strtoll(g_getenv("EXAM_SEED"), NULL, 10)};
    return explain_ending(status, &crash);
}

/* ---- Each file goes by its name, and a folder only once it is empty, so nothing of the student's
 * own can go with them. ---- */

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

void clean_works(const Selection *selection) {
    bool has_removed = clean_folder(".", NULL);
    FOR_EACH (const Work, work, selection->works) {
        has_removed |= clean_folder(work->path, work->exam);
    }
    say("%s", has_removed ? "" : "Nothing is left of make run or make compare.\n");
}
