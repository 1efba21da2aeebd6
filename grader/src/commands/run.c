/* examiner run: builds the student's own program for the debugger, and runs it. */
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "commands/request.h"
#include "commands/student/program.h"
#include "commands/student/task.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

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
    const Recipe recipe = {submission, selection->program, .flags = TEXTS("-g", mapping),
                           .is_own = true};
    return submission != NULL && install_program(recipe, folder, output, error)
               ? g_steal_pointer(&output)
               : NULL;
}

static void die_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static int explain_ending(int status, const char *program) {
    if (WIFSIGNALED(status)) {
        g_autofree char *quoted =
            strpbrk(program, " '\"$()&;") != NULL ? g_shell_quote(program) : g_strdup(program);
        fprintf(stderr,
                "\nYour program crashed: %s.\nTo see where, try `make check`, or type `run` and "
                "then `backtrace` in: gdb %s\n",
                strsignal(WTERMSIG(status)), quoted);
        return 128 + WTERMSIG(status);
    }
    if (status != 0) {
        fprintf(stderr, "\nYour program ended with status %d.\n", WEXITSTATUS(status));
    }
    return WEXITSTATUS(status);
}

int command_run(GStrv words) {
    g_auto(Request) request = {0};
    g_autofree char *arguments = NULL;
    const GOptionEntry options[] = {
        exam_option(&request),
        program_option(&request),
        {"args", 0, 0, G_OPTION_ARG_FILENAME, (void *)&arguments,
         "Its arguments, quoted as in a shell", "WORDS"},
        {0},
    };
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words,
                      "Builds your own program in its folder's build/, and runs it with no "
                      "sandbox.",
                      options, &request, &error);
    g_autofree char *built = selection != NULL && require_program(selection, &error)
                                 ? run_task(build, selection, &error)
                                 : NULL;
    if (built == NULL) {
        return report_error(error);
    }
    g_autofree char *program = shown_path(built);
    g_autofree char *quoted = g_shell_quote(program);
    g_autofree char *line = g_strjoin(" ", quoted, arguments, NULL);
    g_auto(GStrv) argv = NULL;
    int status = 0;
    die_with_parent(NULL);
    if (!g_shell_parse_argv(line, NULL, &argv, &error) ||
        !g_spawn_sync(NULL, argv, NULL, G_SPAWN_CHILD_INHERITS_STDIN, die_with_parent, NULL, NULL,
                      NULL, &status, &error)) {
        return report_error(error);
    }
    return explain_ending(status, program);
}
