/* examiner check: a student's own work, as a table, the first failure and the next step. */
#include "base/list.h"
#include "commands/request.h"
#include "commands/student/advice.h"
#include "commands/student/assess.h"

static int check(const Work *work, const Question *only, FeedbackStyle style) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = assess_work(work, only, &error);
    if (result == NULL) {
        return report_error(error);
    }
    print_advice(result, work, only, style);
    const bool is_done = only != NULL ? next_question(result) == NULL : has_full_marks(result);
    return is_done ? 0 : EXIT_SHORT;
}

static void mention_others(const Selection *selection, GPtrArray *started) {
    FOR_EACH (const Work, work, selection->works) {
        if (!g_ptr_array_find(started, work, NULL)) {
            say("\n%s is not started, and was not marked.\n", work->exam->name);
            warn_of_missing_blank(work);
        }
    }
}

int command_check(GStrv words) {
    g_auto(Request) request = {0};
    gboolean verbose = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request), question_option(&request), verbose_option(&verbose), {0}};
    g_autoptr(GError) error = NULL;
    g_autoptr(Selection) selection =
        parse_request(words, "Marks your own work: student_template/, or a folder or an archive.",
                      options, &request, &error);
    if (selection == NULL) {
        return report_error(error);
    }
    g_autoptr(GPtrArray) started = started_works(selection);
    int worst = 0;
    FOR_EACH (const Work, work, started) {
        say("%s", work_index > 0 ? "\n\n" : "");
        const int status =
            check(work, selection->question,
                  (FeedbackStyle){wants_colour(), verbose, .first_failure_only = true});
        if (status == EXIT_INTERRUPTED) {
            return status;
        }
        worst = MAX(worst, status);
    }
    mention_others(selection, started);
    return worst;
}
