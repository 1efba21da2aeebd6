#include "store/republish.h"

#include "base/files.h"
#include "base/list.h"
#include "score/audience.h"
#include "store/journal.h"
#include "store/publish.h"
#include "store/records.h"
#include "store/student_files.h"

#include <signal.h>

/* ---- One pass over the class ---- */

/* A folder from before worksheets were kept has only the filled copy, which serves as well. */
static bool adopt_filled_worksheet(const StoredClass *class, Given *given, GError **error) {
    g_autofree char *own = join_path(class->folder, FILLED_WORKSHEET);
    g_autofree char *shared = join_path(class->results_folder, FILLED_WORKSHEET);
    if (given->exams[0] != NULL || (!is_file(own) && !is_file(shared))) {
        return true;
    }
    g_strfreev(given->exams);
    given->exams = is_file(own) ? g_strdupv((GStrv)TEXTS(class->exam->name))
                                : marked_exams(class->results_folder);
    return given_keep(given, GIVEN_WORKSHEET, is_file(own) ? own : shared, error);
}

static void add_to_worksheet(ExamResult *result, void *worksheet) {
    StudentView *view = student_view(result, WORK_HANDED_IN);
    worksheet_add(worksheet, view);
    student_view_free(view);
    result_free(result);
}

static bool refill_shared(const StoredClass *class, const Given *given, Worksheet *worksheet,
                          GError **error) {
    FOR_EACH_TEXT (exam, given->exams) {
        g_autofree char *folder = join_path(class->results_folder, exam);
        if (!g_str_equal(exam, class->exam->name)) {
            visit_stored_results(folder, add_to_worksheet, worksheet);
        }
    }
    g_autoptr(GString) unheard = g_string_new(NULL);
    g_autoptr(OutputDir) top = output_dir_open(class->results_folder);
    return publish_worksheet(top, worksheet, true, unheard, error) &&
           output_dir_close(top, unheard, error);
}

static bool add_students(ClassReport *report, const StoredClass *class, const Ledger *ledger,
                         GError **error) {
    FOR_EACH_FILE (node, class->works) {
        g_autoptr(ExamResult) result =
            stored_class_result(class, g_tree_node_key(node), ledger, error);
        if (result == NULL || !class_report_add(report, result, error)) {
            return false;
        }
    }
    return true;
}

static bool write_files(const StoredClass *class, const Given *given, const Ledger *ledger,
                        GPtrArray *notices, GError **error) {
    g_autofree char *copy = given_copy(given, GIVEN_WORKSHEET);
    g_autoptr(Worksheet) worksheet =
        copy != NULL ? open_worksheet(copy, given->column, error) : NULL;
    if (copy != NULL && worksheet == NULL) {
        return false;
    }
    const bool is_only_exam = g_strv_length(given->exams) <= 1;
    const ReportOptions options = {worksheet, .has_same_sources = true, .notices = notices};
    g_autoptr(GString) unheard = g_string_new(NULL);
    g_autoptr(ClassReport) report = class_report_new(class->exam, class->folder, &options, error);
    return report != NULL && add_students(report, class, ledger, error) &&
           class_report_finish(report, is_only_exam, unheard, error) &&
           (is_only_exam || worksheet == NULL || refill_shared(class, given, worksheet, error));
}

/* The digest is missing while the files are written, so that a kill leaves them out of date. */
static bool publish_decisions(const StoredClass *class, GPtrArray *notices, GError **error) {
    g_autoptr(Given) given = given_read(class->folder);
    g_autoptr(GPtrArray) read = messages_new();
    g_autoptr(Ledger) ledger =
        read_decisions(class->folder, class->exam, class->works, given, read, error);
    if (ledger == NULL) {
        return false;
    }
    FOR_EACH (const Message, notice, read) {
        if (notice->id == MSG_CHANGES_GONE) { /* The next reader will not be told. */
            messages_take(notices, message_ref(notice));
        }
    }
    g_autofree char *digest = ledger_digest(ledger);
    if (g_strcmp0(digest, given->published) == 0) {
        return true;
    }
    g_clear_pointer(&given->published, g_free);
    if (!adopt_filled_worksheet(class, given, error) || !given_write(given, error) ||
        !write_files(class, given, ledger, notices, error)) {
        return false;
    }
    given->published = g_steal_pointer(&digest);
    return given_write(given, error);
}

static bool republish(const StoredClass *class, GPtrArray *notices, GError **error) {
    g_autoptr(Records) lock = records_open(class->results_folder, NULL, error);
    if (lock == NULL) {
        return false;
    }
    g_autofree char *stamp = run_stamp(class->folder);
    if (g_str_equal(stamp, class->stamp)) {
        return publish_decisions(class, notices, error);
    }
    g_autoptr(StoredClass) newer =
        stored_class_read(class->results_folder, class->exam->name, error);
    return newer != NULL && publish_decisions(newer, notices, error);
}

/* ---- The thread ---- */

struct Republisher {
    const StoredClass *class;
    GThread *thread;
    GMutex mutex; /* For all that follows. */
    GCond changed;
    bool is_asked;
    bool is_working;
    bool is_ending;
    GError *failure;
    GPtrArray *notices;
};

static void *work(void *data) {
    Republisher *republisher = data;
    g_mutex_lock(&republisher->mutex);
    while (republisher->is_asked || !republisher->is_ending) {
        if (!republisher->is_asked) {
            g_cond_wait(&republisher->changed, &republisher->mutex);
            continue;
        }
        republisher->is_asked = false;
        republisher->is_working = true;
        g_mutex_unlock(&republisher->mutex);
        GError *failure = NULL;
        GPtrArray *notices = messages_new();
        republish(republisher->class, notices, &failure);
        g_mutex_lock(&republisher->mutex);
        g_ptr_array_extend_and_steal(republisher->notices, notices);
        g_clear_error(&republisher->failure);
        republisher->failure = failure;
        republisher->is_working = false;
        g_cond_broadcast(&republisher->changed);
    }
    g_mutex_unlock(&republisher->mutex);
    return NULL;
}

/* Signals are left to the program's other threads. */
Republisher *republisher_new(const StoredClass *class) {
    Republisher *republisher = g_new0(Republisher, 1);
    republisher->class = class;
    republisher->notices = messages_new();
    g_mutex_init(&republisher->mutex);
    g_cond_init(&republisher->changed);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    republisher->thread = g_thread_new("republisher", work, republisher);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return republisher;
}

static void raise_flag(Republisher *republisher, bool *flag) {
    g_mutex_lock(&republisher->mutex);
    *flag = true;
    g_cond_broadcast(&republisher->changed);
    g_mutex_unlock(&republisher->mutex);
}

void republisher_free(Republisher *republisher) {
    raise_flag(republisher, &republisher->is_ending);
    g_thread_join(republisher->thread);
    g_mutex_clear(&republisher->mutex);
    g_cond_clear(&republisher->changed);
    g_clear_error(&republisher->failure);
    g_ptr_array_unref(republisher->notices);
    g_free(republisher);
}

void republisher_ask(Republisher *republisher) {
    raise_flag(republisher, &republisher->is_asked);
}

bool republisher_is_busy(Republisher *republisher, bool waits, GError **error) {
    g_mutex_lock(&republisher->mutex);
    while (waits && (republisher->is_asked || republisher->is_working)) {
        g_cond_wait(&republisher->changed, &republisher->mutex);
    }
    const bool is_busy = republisher->is_asked || republisher->is_working;
    if (republisher->failure != NULL) {
        g_propagate_error(error, g_error_copy(republisher->failure));
    }
    g_mutex_unlock(&republisher->mutex);
    return is_busy;
}

void republisher_take_notices(Republisher *republisher, GPtrArray *notices) {
    g_mutex_lock(&republisher->mutex);
    messages_extend(notices, republisher->notices);
    g_ptr_array_set_size(republisher->notices, 0);
    g_mutex_unlock(&republisher->mutex);
}
