/* examiner check: a student's own work, as a table and the first failure in full. */
#include "base/error.h"
#include "base/list.h"
#include "cli/command.h"
#include "exam/catalog.h"
#include "intake/intake.h"
#include "mark/marker.h"
#include "report/feedback.h"
#include "score/score.h"

#include <stdio.h>

static void print_result(const json_t *result, FeedbackStyle style) {
    g_autofree char *table = feedback_table(result, style);
    fputs(table, stdout);
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        if (!text_is(question, "state", "passed") && !text_is(question, "state", "todo")) {
            g_autofree char *details = feedback_question(result, question, style);
            printf("\n%s", details);
            break;
        }
    }
}

static json_t *check(const char *path, const char *name, const char *id, GError **error) {
    g_autoptr(GPtrArray) exams = load_exams(NULL, name, error);
    const Exam *owner = NULL;
    const Question *only =
        exams != NULL && id != NULL ? find_question(exams, id, &owner, error) : NULL;
    g_autoptr(Submission) work = *error == NULL ? intake_student(path, exams, error) : NULL;
    g_autoptr(Marker) marker =
        work != NULL ? marker_new(exams, (MarkerOptions){.sandbox = SANDBOX_IF_POSSIBLE}, error)
                     : NULL;
    json_auto_t *record = marker != NULL ? mark_submission(marker, work, only, error) : NULL;
    return record != NULL ? score_submission(work, record, only, NULL) : NULL;
}

int command_check(GStrv words) {
    g_autofree char *name = NULL;
    g_autofree char *id = NULL;
    const GOptionEntry entries[] = {
        {"exam", 0, 0, G_OPTION_ARG_FILENAME, &name, "The exam", "NAME"},
        {"question", 'q', 0, G_OPTION_ARG_FILENAME, &id, "Mark only this question", "ID"},
        {0},
    };
    g_auto(GStrv) operands = NULL;
    g_autoptr(GError) error = NULL;
    json_auto_t *result =
        parse_command(words, (Syntax){"DIR", "Marks your own work.", entries, 1, 1}, &operands,
                      &error)
            ? check(operands[0], name, id, &error)
            : NULL;
    if (result == NULL) {
        return report_error(error);
    }
    print_result(result, (FeedbackStyle){wants_colour(), false, true});
    return has_full_marks(result) ? 0 : EXIT_SHORT;
}
