#include "student/crash.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/text.h"
#include "compile/debug_info.h"
#include "model/plan.h"
#include "report/feedback.h"
#include "report/terminal.h"
#include "score/score.h"
#include "student/own_run.h"
#include "student/program.h"

#include <signal.h>

/* The numbers in the file `crash`. */
enum { SIGNAL_NUMBER, IS_NULL, IS_BELOW_STACK, FIRST_FRAME };

static char *read_report(const Crash *crash, const char *name) {
    g_autofree char *path = join_path(crash->reports, name);
    char *text = read_text(path, NULL);
    return text != NULL ? text : g_strdup("");
}

static MessageId cause_of_crash(GStrv numbers) {
    const gint64 number = g_ascii_strtoll(numbers[SIGNAL_NUMBER], NULL, 10);
    if (number != SIGSEGV && number != SIGBUS) {
        return number == SIGFPE ? MSG_DIVIDES_BY_ZERO : MSG_STOPPED_HERE;
    }
    return *numbers[IS_NULL] == '1'          ? MSG_USES_NULL
           : *numbers[IS_BELOW_STACK] == '1' ? MSG_STACK_OVERFLOW
                                             : MSG_USES_FOREIGN_MEMORY;
}

static char *explain_last_calls(const Crash *crash) {
    g_autofree char *report = read_report(crash, "crash");
    g_auto(GStrv) numbers = split_list(report);
    g_autoptr(Submission) submission = read_work(crash->work, NULL);
    g_autoptr(Dwfl) info = debug_info_open(crash->path);
    g_autoptr(GPtrArray) findings = findings_new();
    for (guint i = FIRST_FRAME;
         submission != NULL && i < g_strv_length(numbers) && findings->len == 0; i++) {
        Location *place = line_at_offset(info, g_ascii_strtoull(numbers[i], NULL, 10));
        if (place != NULL && submission_file(submission, place->file) != NULL) {
            findings_take(findings, finding_new(FINDING_CRASH, place->file, place->line,
                                                MESSAGE(cause_of_crash(numbers))));
        }
        g_clear_pointer(&place, place_free);
    }
    g_autoptr(ExamResult) result = findings->len > 0 ? score_unmarked(submission, "") : NULL;
    return result != NULL
               ? feedback_findings(result, findings, (FeedbackStyle){.colour = wants_colour()})
               : g_strdup("");
}

char *explain_crash(const Crash *crash) {
    const bool can_run_again = !g_str_has_prefix(crash->program->sources[0], "given/") &&
                               !is_graphical(crash->work->exam, crash->program);
    g_autofree char *input = read_report(crash, "input");
    const OwnRequest request = {
        crash->work,
        {(char *)"main", (char *)crash->arguments, input, true, crash->seed},
        .program = crash->program};
    g_auto(OwnAnswer) again = can_run_again ? make_own_run(&request, NULL) : (OwnAnswer){0};
    return again.text != NULL && *again.text != '\0' ? g_steal_pointer(&again.text)
                                                     : explain_last_calls(crash);
}
