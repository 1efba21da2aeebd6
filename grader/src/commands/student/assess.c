#include "commands/student/assess.h"

#include "base/list.h"
#include "commands/marker.h"
#include "commands/student/task.h"
#include "score/score.h"

typedef struct {
    const Submission *submission;
    const Question *only;
} Assessment;

static char *assess(const void *data, const char *folder G_GNUC_UNUSED, GError **error) {
    const Assessment *assessment = data;
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)assessment->submission->exam);
    const MarkerOptions options = {.sandbox = SANDBOX_IF_POSSIBLE};
    g_autoptr(Marker) marker = marker_new(exams, options, error);
    g_autoptr(Record) record =
        marker != NULL ? mark_submission(marker, assessment->submission, assessment->only, error)
                       : NULL;
    if (record == NULL) {
        return NULL;
    }
    /* The student is the one to look, so these go among the reasons to. */
    remarks_extend(record->reviews, marker_warnings(marker));
    return record_to_json(record);
}

Result *assess_work(const Work *work, const Question *only, GError **error) {
    g_autoptr(Submission) submission = read_work(work, error);
    g_autofree char *json =
        submission != NULL ? run_task(assess, &(Assessment){submission, only}, error) : NULL;
    g_autoptr(Record) record = json != NULL ? record_from_json(json) : NULL;
    return record != NULL ? score_submission(submission, record, only, NULL) : NULL;
}

bool has_full_marks(const Result *result) {
    FOR_EACH (const Mark, mark, result->marks) {
        if ((!mark->bonus || result->marks->len == 1) && mark->points < mark->out_of) {
            return false;
        }
    }
    return result->marks->len > 0 && result->penalty == 0;
}
