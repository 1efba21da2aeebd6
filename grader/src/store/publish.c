#include "store/publish.h"

#include "base/list.h"
#include "score/audience.h"
#include "store/class_report.h"
#include "store/importer.h"
#include "store/journal.h"

enum { MOST_UNAPPLIED = 20 };

/* All that one exam's files are derived from. */
typedef struct {
    StoredClass *class;
    Given *given;
    Ledger *ledger;
} Holdings;

static void holdings_clear(Holdings *holdings) {
    g_clear_pointer(&holdings->ledger, ledger_free);
    g_clear_pointer(&holdings->given, given_free);
    g_clear_pointer(&holdings->class, stored_class_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Holdings, holdings_clear)

/* A class without a student has no ledger. */
static bool read_holdings(Holdings *holdings, const char *results_folder, const char *exam,
                          GPtrArray *notices, GError **error) {
    const StoredClass *class = holdings->class =
        open_stored_class(results_folder, exam, NULL, error);
    if (class == NULL || class->students->len == 0) {
        return class != NULL;
    }
    holdings->given = given_read(class->folder);
    holdings->ledger = read_decisions(class, class, holdings->given, notices, error);
    return holdings->ledger != NULL;
}

/* Succeeds with NULL if none was given. */
static bool open_given_sheet(const Given *given, Worksheet **worksheet, GError **error) {
    g_autofree char *copy = given_copy(given, GIVEN_WORKSHEET);
    *worksheet = copy != NULL ? open_worksheet(copy, given->column, error) : NULL;
    return copy == NULL || *worksheet != NULL;
}

/* ---- What a run tells of decisions ---- */

/* A policy moves every mark, so each run recalls it. */
static void note_policies(const Holdings *holdings, GPtrArray *notices) {
    g_autoptr(GPtrArray) policies = ledger_standing(holdings->ledger, NULL);
    FOR_EACH (const Decision, policy, policies) {
        g_autofree char *words = decision_signed(policy);
        add_message(notices, MSG_POLICY, holdings->class->exam->name, words);
    }
}

/* The summary's list of the queue is short, and these must not drop off its end. */
static void note_unapplied(const ExamResult *result, int *count, GPtrArray *notices) {
    FOR_EACH (const ReviewItem, item, result->items) {
        if (item->is_open && item->detail != NULL && (*count)++ < MOST_UNAPPLIED) {
            add_message(notices, MSG_NOT_APPLIED, result->student, item->reason->text,
                        item->detail);
        }
    }
    if (*count > MOST_UNAPPLIED) {
        add_message(notices, MSG_MORE_NOT_APPLIED);
    }
}

/* ---- One exam's folder ---- */

static bool add_students(ClassReport *report, const Holdings *holdings, Publication *publication,
                         GError **error) {
    int unapplied = 0;
    FOR_EACH (const StoredStudent, student, holdings->class->students) {
        g_autoptr(ExamResult) result =
            stored_class_result(holdings->class, student, holdings->ledger, error);
        if (result == NULL || !class_report_add(report, result, error)) {
            return false;
        }
        publication->errors += result->status == STATUS_ERROR && !result->hand_in->is_absent;
        if (publication->follows_run) {
            note_unapplied(result, &unapplied, publication->notices);
        }
    }
    if (publication->follows_run) {
        note_policies(holdings, publication->notices);
    }
    return true;
}

static bool write_folder(const Holdings *holdings, Publication *publication, bool *has_changed,
                         GError **error) {
    const StoredClass *class = holdings->class;
    g_autoptr(Worksheet) worksheet = NULL;
    if (!open_given_sheet(holdings->given, &worksheet, error)) {
        return false;
    }
    const ReportOptions options = {worksheet, publication->similar, publication->excel_fr,
                                   !publication->follows_run,
                                   publication->follows_run ? NULL : publication->notices};
    g_autoptr(ClassReport) report = class_report_new(class->exam, class->folder, &options, error);
    g_string_append_c(publication->summary, '\n');
    const bool is_written = report != NULL && add_students(report, holdings, publication, error) &&
                            class_report_finish(report, g_strv_length(holdings->given->exams) <= 1,
                                                publication->summary, error);
    *has_changed |= is_written && (worksheet != NULL || class_report_has_changed(report));
    return is_written;
}

/* ---- The worksheet of a class that mixes exams, above their folders ---- */

static bool add_to_sheet(Worksheet *worksheet, const char *results_folder, const char *exam,
                         GError **error) {
    g_autoptr(GPtrArray) unheard = messages_new();
    g_auto(Holdings) holdings = {0};
    if (!read_holdings(&holdings, results_folder, exam, unheard, error)) {
        return false;
    }
    FOR_EACH (const StoredStudent, student, holdings.class->students) {
        g_autoptr(ExamResult) result =
            stored_class_result(holdings.class, student, holdings.ledger, error);
        if (result == NULL) {
            return false;
        }
        g_autoptr(StudentView) view = student_view(result, WORK_HANDED_IN);
        worksheet_add(worksheet, view);
    }
    return true;
}

static bool write_shared_sheet(const Holdings *holdings, const Publication *publication,
                               bool has_changed, GError **error) {
    const char *results_folder = holdings->class->results_folder;
    g_autoptr(Worksheet) worksheet = NULL;
    bool is_done = g_strv_length(holdings->given->exams) <= 1 ||
                   open_given_sheet(holdings->given, &worksheet, error);
    FOR_EACH_TEXT (exam, holdings->given->exams) {
        is_done =
            is_done && (worksheet == NULL || add_to_sheet(worksheet, results_folder, exam, error));
    }
    if (!is_done || (worksheet == NULL && !publication->follows_run)) {
        return is_done;
    }
    g_autoptr(OutputDir) top = output_dir_open(results_folder);
    return publish_worksheet(top, worksheet, has_changed, publication->summary, error) &&
           output_dir_close(top, publication->summary, error);
}

/* ---- All of it ---- */

/* The digest is missing while the files are written, so that a kill leaves them out of date. */
static bool publish_class(const char *results_folder, const char *const *exam,
                          Publication *publication, bool *has_changed, GError **error) {
    g_autoptr(GPtrArray) read = messages_new();
    g_auto(Holdings) holdings = {0};
    if (!read_holdings(&holdings, results_folder, *exam, read, error) || holdings.ledger == NULL) {
        return holdings.class != NULL && holdings.class->students->len == 0;
    }
    FOR_EACH (const Message, notice, read) {
        if (notice->id == MSG_CHANGES_GONE) { /* The next reader will not be told. */
            messages_take(publication->notices, message_ref(notice));
        }
    }
    Given *given = holdings.given;
    g_autofree char *decided = ledger_digest(holdings.ledger);
    g_autofree char *digest = g_strconcat(decided, holdings.class->digest, NULL);
    if (!publication->follows_run && g_strcmp0(digest, given->published) == 0) {
        return true;
    }
    g_clear_pointer(&given->published, g_free);
    if (!given_write(given, error) || !write_folder(&holdings, publication, has_changed, error) ||
        (exam[1] == NULL && !write_shared_sheet(&holdings, publication, *has_changed, error))) {
        return false;
    }
    given->published = g_steal_pointer(&digest);
    return given_write(given, error);
}

bool publish_classes(const char *results_folder, const char *const *exams, Publication *publication,
                     GError **error) {
    bool has_changed = false;
    for (const char *const *exam = exams; *exam != NULL; exam++) {
        if (!publish_class(results_folder, exam, publication, &has_changed, error)) {
            return false;
        }
    }
    return true;
}
