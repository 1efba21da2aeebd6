#include "commands/student/assess.h"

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

Result *assess_typed(const Work *work, const Question *only, GError **error) {
    g_autoptr(Submission) submission = read_work(work, error);
    g_autofree char *json =
        submission != NULL ? run_task(assess, &(Assessment){submission, only}, error) : NULL;
    g_autoptr(Record) record = json != NULL ? record_from_json(json) : NULL;
    return record != NULL ? score_submission(submission, record, only, NULL) : NULL;
}

json_t *assess_work(const Work *work, const Question *only, GError **error) {
    g_autoptr(Result) result = assess_typed(work, only, error);
    g_autofree char *json = result != NULL ? result_to_json(result) : NULL;
    return json != NULL ? json_loads(json, 0, NULL) : NULL;
}

bool has_full_marks(const json_t *result) {
    const json_t *questions = json_object_get(result, "questions");
    FOR_EACH_JSON (question, questions) {
        const bool counts = !get_flag(question, "bonus") || json_array_size(questions) == 1;
        if (counts && get_number(question, "points") < get_number(question, "out_of")) {
            return false;
        }
    }
    return json_array_size(questions) > 0 && get_number(result, "penalty") == 0;
}
