/* examiner watch: check, again on each save. */
#include "commands/request.h"
#include "commands/student/advice.h"
#include "commands/student/assess.h"
#include "commands/student/saves.h"
#include "sandbox/pool.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#define CLEAR_SCREEN "\x1b[H\x1b[2J"

/* Returns false if it was interrupted. Any other error may be gone by the next save. */
static bool show(const Work *work, const Question *only, FeedbackStyle style) {
    const bool clears = isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    say("Marking...\n");
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = assess_work(work, only, &error);
    if (is_interruption(error)) {
        return false;
    }
    fputs(clears ? CLEAR_SCREEN : "\n", stdout);
    fflush(stdout);
    if (result != NULL) {
        print_advice(result, work, only, style);
    } else {
        report_error(error);
    }
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *clock = g_date_time_format(now, "%T");
    say("\nMarked at %s. Waiting for you to save a file; Ctrl-C stops.\n", clock);
    fflush(stdout);
    return true;
}

int command_watch(GStrv words) {
    g_auto(Request) request = {0};
    gboolean verbose = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request), question_option(&request), verbose_option(&verbose), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Marks your work each time you save it.", options, &request, &error);
    if (selection == NULL) {
        return report_error(error);
    }
    prctl(PR_SET_PDEATHSIG, SIGTERM); /* It must not outlive a make that was killed. */
    g_autoptr(Saves) saves = saves_new(selection->works);
    g_autoptr(GPtrArray) started = started_works(selection);
    const FeedbackStyle style = {wants_colour(), verbose, .first_failure_only = true};
    const Work *work = started->pdata[0];
    while (work != NULL && show(work, selection->question, style)) {
        work = await_save(saves);
    }
    say("\n");
    return 0;
}
