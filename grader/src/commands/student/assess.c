#include "commands/student/assess.h"

#include "commands/marker.h"
#include "commands/student/task.h"
#include "score/score.h"

typedef struct {
    const Work *work;
    const Question *only;
} Assessment;

static json_t *assess(const void *data, const char *folder G_GNUC_UNUSED, GError **error) {
    const Assessment *assessment = data;
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    g_ptr_array_add(exams, (void *)assessment->work->exam);
    const MarkerOptions options = {.sandbox = SANDBOX_IF_POSSIBLE};
    g_autoptr(Submission) submission = read_work(assessment->work, error);
    g_autoptr(Marker) marker = submission != NULL ? marker_new(exams, options, error) : NULL;
    json_auto_t *record =
        marker != NULL ? mark_submission(marker, submission, assessment->only, error) : NULL;
    if (record == NULL) {
        return NULL;
    }
    json_t *result = score_submission(submission, record, assessment->only, NULL);
    json_object_set_new(result, "warnings", json_deep_copy(marker_warnings(marker)));
    return result;
}

json_t *assess_work(const Work *work, const Question *only, GError **error) {
    return run_task(assess, &(Assessment){work, only}, error);
}
