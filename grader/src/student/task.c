#include "student/task.h"

#include "base/error.h"
#include "base/scratch.h"
#include "sandbox/pool.h"

#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

enum { PAUSE_MICROSECONDS = 10000, MOST_PAUSES = 300 };

typedef struct {
    Task *task;
    const void *data;
    const char *folder;
    char *answer;
} Errand;

static GVariant *perform(int index G_GNUC_UNUSED, void *data, GError **error) {
    const Errand *errand = data;
    g_setenv("TMPDIR", errand->folder, TRUE); /* A compiler that is killed leaves its files. */
    g_autofree char *answer = errand->task(errand->data, errand->folder, error);
    return answer != NULL ? g_variant_new_bytestring(answer) : NULL;
}

static bool keep_answer(int index G_GNUC_UNUSED, GVariant *answer, const char *failure, void *data,
                        GError **error) {
    Errand *errand = data;
    errand->answer = answer != NULL ? g_variant_dup_bytestring(answer, NULL) : NULL;
    return answer != NULL || set_error(error, "%s", failure);
}

/* What a killed worker had started is adopted here, and takes a moment to die. */
static void reap_orphans(int attempts) {
    for (pid_t pid; (pid = waitpid(-1, NULL, WNOHANG)) >= 0 && (pid > 0 || attempts-- > 0);) {
        g_usleep(pid == 0 ? PAUSE_MICROSECONDS : 0);
    }
}

/* Making a scratch folder removes those whose owner is gone. */
static void sweep_scratch_folders(void) {
    g_autoptr(Scratch) unused G_GNUC_UNUSED = scratch_new(NULL);
}

char *run_task(Task *task, const void *data, GError **error) {
    g_autoptr(Scratch) scratch = scratch_new(error);
    if (scratch == NULL) {
        return NULL;
    }
    Errand errand = {task, data, scratch->path, NULL};
    fflush(stdout);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    const bool finished = pool_run(1, 1, perform, keep_answer, &errand, error);
    reap_orphans(finished ? 0 : MOST_PAUSES);
    if (!finished) {
        sweep_scratch_folders();
    }
    return errand.answer;
}
