#include "desk/remarking.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* The first result that awaits a decision on the case, or NULL. */
static const ExamResult *first_exposed(const ClassIndex *index, const char *name) {
    FOR_EACH (const Student, student, index->students) {
        const ExamResult *result = class_index_outline(index, student);
        FOR_EACH (const ReviewItem, item, result->items) {
            if (item->proposal != NULL && g_str_equal(item->proposal->name, name)) {
                return result;
            }
        }
    }
    return NULL;
}

/* So that Ctrl-C at the desk does not leave the class half marked. */
static void detach(void *unused G_GNUC_UNUSED) {
    setsid();
}

bool remarking_start(Remarking *remarking, const char *results_folder, const ClassIndex *index,
                     const Request *request, GError **error) {
    const char *name = request_field(request, "case");
    const char *verb = request_field(request, "do");
    const ExamResult *exposed = first_exposed(index, name);
    if (remarking->pid != 0) {
        return refuse(error, HTTP_CONFLICT, "The class is still being marked again.");
    }
    if (exposed == NULL || !g_strv_contains(TEXTS("accept", "refuse"), verb)) {
        return refuse(error, HTTP_CONFLICT, "That case is no longer proposed.");
    }
    g_autofree char *program = home_path("build/examiner");
    g_autofree char *choice = g_strdup_printf("--%s=%s", verb, name);
    g_autofree char *folder = g_canonicalize_filename(results_folder, NULL);
    const char *const argv[] = {
        program, "cases", choice, folder, exposed->sandboxed ? NULL : "--no-sandbox", NULL};
    g_clear_pointer(&remarking->failure, g_free);
    remarking->log = memfd_create("log", MFD_CLOEXEC);
    if (!g_spawn_async_with_fds(NULL, (GStrv)argv, NULL,
                                G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL, detach,
                                NULL, &remarking->pid, -1, -1, remarking->log, error)) {
        close(remarking->log);
        remarking->pid = 0;
    }
    return remarking->pid != 0;
}

/* A status of 1 only says that someone has no mark. */
static bool reap(Remarking *remarking, int options) {
    int status = 0;
    if (remarking->pid == 0 || waitpid(remarking->pid, &status, options) <= 0) {
        return false;
    }
    char said[1000] = "";
    if (!WIFEXITED(status) || WEXITSTATUS(status) > 1) {
        const bool has_words = pread(remarking->log, said, sizeof said - 1, 0) > 0;
        remarking->failure = g_strstrip(g_utf8_make_valid(has_words ? said : "it was stopped", -1));
    }
    close(remarking->log);
    remarking->pid = 0;
    return true;
}

bool remarking_has_ended(Remarking *remarking) {
    return reap(remarking, WNOHANG);
}

void remarking_clear(Remarking *remarking) {
    reap(remarking, 0);
    g_free(remarking->failure);
}
