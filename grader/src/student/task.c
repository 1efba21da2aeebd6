#include "student/task.h"

#include "base/error.h"
#include "base/scratch.h"
#include "run/pool.h"

#include <stdio.h>

typedef struct {
    Task *task;
    const void *data;
    const char *folder;
    json_t *answer;
} Errand;

static json_t *perform(int index G_GNUC_UNUSED, void *data, GError **error) {
    const Errand *errand = data;
    g_setenv("TMPDIR", errand->folder, TRUE); /* A compiler that is killed leaves its files. */
    return errand->task(errand->data, errand->folder, error);
}

static bool keep_answer(int index G_GNUC_UNUSED, json_t *answer, const char *failure, void *data,
                        GError **error) {
    Errand *errand = data;
    errand->answer = json_incref(answer);
    return answer != NULL || set_error(error, "%s", failure);
}

/* Making a scratch folder removes those whose owner is gone. */
static void sweep_scratch_folders(void) {
    g_autoptr(Scratch) unused G_GNUC_UNUSED = scratch_new(NULL);
}

json_t *run_task(Task *task, const void *data, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL) {
        return NULL;
    }
    Errand errand = {task, data, scratch->path, NULL};
    fflush(stdout);
    if (!pool_run(1, 1, perform, keep_answer, &errand, error)) {
        sweep_scratch_folders();
    }
    return errand.answer;
}
