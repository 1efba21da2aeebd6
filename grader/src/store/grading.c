#include "store/grading.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/catalog.h"
#include "exam/overrides_sheet.h"
#include "intake/intake.h"
#include "intake/submitters.h"
#include "platforms/worksheet.h"
#include "report/terminal.h"
#include "score/score.h"
#include "store/journal.h"
#include "store/latecomers.h"
#include "store/proposals.h"
#include "store/publish.h"
#include "store/records.h"
#include "store/student_files.h"

#include <stdio.h>

enum { MOST_UNAPPLIED = 20 };

/* The students who took one exam. */
typedef struct {
    const Exam *exam;
    char *folder;
    Given *given;
    Ledger *ledger;
    ClassReport *report;
    GPtrArray *replaced; /* Names: students of the marked class who have handed in other work. */
    ClassExposures *exposures;
} ExamClass;

typedef struct {
    GradeOptions *options;
    GradeSummary *summary;
    GPtrArray *exams;
    GPtrArray *submissions;
    GPtrArray *classes;
    Worksheet *worksheet;
    bool is_sheet_old;   /* It was given to an earlier run. */
    GPtrArray *together; /* Names: the exams whose classes share that, or the class list. */
    Records *records;
    int unapplied;
} Grading;

static void exam_class_free(ExamClass *class) {
    g_free(class->folder);
    g_ptr_array_unref(class->replaced);
    given_free(class->given);
    g_clear_pointer(&class->exposures, g_hash_table_unref);
    g_clear_pointer(&class->ledger, ledger_free);
    g_clear_pointer(&class->report, class_report_free);
    g_free(class);
}

static void grading_clear(Grading *grading) {
    g_clear_pointer(&grading->records, records_close);
    g_clear_pointer(&grading->classes, g_ptr_array_unref);
    g_clear_pointer(&grading->worksheet, worksheet_free);
    g_clear_pointer(&grading->submissions, g_ptr_array_unref);
    g_clear_pointer(&grading->exams, g_ptr_array_unref);
    g_clear_pointer(&grading->together, g_ptr_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Grading, grading_clear)

/* The names of an exam's students, which the submissions own. */
static GPtrArray *students_of(const Grading *grading, const Exam *exam) {
    GPtrArray *names = g_ptr_array_new();
    FOR_EACH (const Submission, submission, grading->submissions) {
        if (submission->exam == exam) {
            g_ptr_array_add(names, submission->student);
        }
    }
    return names;
}

/* Whether the class that is marked there has students whom this run lacks. */
static bool drops_students(const Grading *grading, const Exam *exam, const char *folder) {
    g_autoptr(GPtrArray) students = students_of(grading, exam);
    g_autoptr(OutputDir) output = open_class_dir(folder);
    g_autoptr(GPtrArray) lacking = results_lacking(output, students);
    return lacking->len > 0;
}

static bool recall(Grading *grading, const Given *given, const char *name, const char *what,
                   char **option) {
    if (*option != NULL || (*option = given_copy(given, name)) == NULL) {
        return false;
    }
    add_message(grading->summary->notices, MSG_GIVEN_BEFORE, what, *option);
    FOR_EACH_TEXT (exam, given->exams) {
        names_add(grading->together, exam);
    }
    return true;
}

/* A class keeps its worksheet and its list from run to run, since marks may depend on them. */
static void recall_options(Grading *grading, const Exam *exam) {
    GradeOptions *options = grading->options;
    g_autofree char *folder = join_path(options->output, exam->name);
    g_autoptr(GPtrArray) students = students_of(grading, exam);
    if ((students->len == 0 && g_strcmp0(options->again, exam->name) != 0) ||
        (!options->add && drops_students(grading, exam, folder))) {
        return;
    }
    g_autoptr(Given) given = given_read(folder);
    recall(grading, given, GIVEN_CLASS_LIST, "class list", &options->class_list);
    if (recall(grading, given, GIVEN_WORKSHEET, "worksheet", &options->worksheet) &&
        options->column == NULL) {
        options->column = g_strdup(given->column);
    }
}

/* With --add, an exam that no newcomer took is left as it is, unless a sheet needs its marks. */
static bool add_exam_class(Grading *grading, const Exam *exam, GError **error) {
    const GradeOptions *options = grading->options;
    g_autofree char *folder = join_path(options->output, exam->name);
    g_autoptr(GPtrArray) newcomers = students_of(grading, exam);
    g_autoptr(GPtrArray) replaced = LIST_OF(g_free);
    if (options->add && (newcomers->len > 0 || names_have(grading->together, exam->name))) {
        join_marked_class(grading->submissions, exam, folder, replaced, grading->summary->notices);
    }
    g_autoptr(GPtrArray) students = students_of(grading, exam);
    if (students->len == 0) {
        return true;
    }
    LIST_ADD(grading->classes, ExamClass, exam, g_strdup(folder), given_read(folder),
             .replaced = g_steal_pointer(&replaced));
    return !is_inside(grading->options->operands[0], folder) ||
           set_error(error,
                     "the submissions lie in %s, where results go: choose another folder with -o",
                     folder);
}

static void note_unread(Grading *grading, const ExamClass *class) {
    g_autofree char *path = join_path(class->folder, OVERRIDES_FILE);
    g_autofree char *pages = join_path(class->folder, "students");
    g_autofree char *subject = exam_path(class->exam, "subject", NULL);
    g_autofree char *above = join_path(grading->options->operands[0], "..");
    g_autofree char *beside = g_canonicalize_filename(above, NULL);
    FOR_EACH_TEXT (place, TEXTS(class->folder, pages, grading->options->output, ".", subject,
                                beside, grading->options->operands[0])) {
        note_unread_overrides(place, path, grading->summary->on_decisions);
    }
}

static bool open_exam_class(Grading *grading, ExamClass *class, GError **error) {
    const GradeOptions *options = grading->options;
    if (!options->add && !options->replace && drops_students(grading, class->exam, class->folder)) {
        return set_error(
            error,
            "%s holds students who are not among these submissions, so nothing was changed.\n"
            "To add to that class, use --add. To set it aside and start afresh, use --replace.",
            class->folder);
    }
    const ReportOptions extras = {grading->worksheet, grading->options->similar,
                                  .excel_fr = grading->options->excel_fr};
    class->report = class_report_new(class->exam, class->folder, &extras, error);
    if (class->report == NULL) {
        return false;
    }
    g_autoptr(GTree) works = tree_by_name(g_free);
    FOR_EACH (const Submission, submission, grading->submissions) {
        if (submission->exam == class->exam) {
            g_tree_insert(works, g_strdup(submission->student),
                          fingerprint_of_work(submission->files));
        }
    }
    note_unread(grading, class);
    class->ledger = read_decisions(class->folder, class->exam, works, class->given,
                                   grading->summary->on_decisions, error);
    return class->ledger != NULL;
}

static bool read_worksheet(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    bool is_filled_copy = false;
    FOR_EACH (const Exam, exam, grading->exams) {
        g_autofree char *own = join_path(options->output, exam->name, FILLED_WORKSHEET);
        g_autofree char *shared = join_path(options->output, FILLED_WORKSHEET);
        is_filled_copy |=
            is_inside(options->worksheet, own) || is_inside(options->worksheet, shared);
    }
    if (is_filled_copy) {
        return set_error(error, "%s is where the filled worksheet goes; give yours another name",
                         options->worksheet);
    }
    grading->worksheet = open_worksheet(options->worksheet, options->column, error);
    return grading->worksheet != NULL;
}

static bool read_class(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    const Layout layout = options->is_class     ? LAYOUT_CLASS
                          : options->is_student ? LAYOUT_STUDENT
                                                : LAYOUT_BY_RULE;
    grading->exams = load_exams(options->exams, options->exam, error);
    if (options->again != NULL) {
        grading->submissions = LIST_OF(submission_free);
        return grading->exams != NULL;
    }
    grading->submissions = grading->exams != NULL
                               ? intake_class(grading->options->operands[0], layout, grading->exams,
                                              grading->summary->notices, error)
                               : NULL;
    return grading->submissions != NULL &&
           name_submitters(grading->submissions, grading->options->operands[0],
                           grading->summary->notices, error) &&
           (options->worksheet == NULL || read_worksheet(grading, error));
}

static void say_waiting(void) {
    fputs("Another run is writing these results. Waiting for it to end...\n", stderr);
}

static void replace_text(char **text, char *replacement) {
    g_free(*text);
    *text = replacement;
}

/* A worksheet tells when the work came that was there when it was given, and no later work. */
static GHashTable *newer_than_sheet(const Grading *grading) {
    GHashTable *facts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hand_in_free);
    FOR_EACH (const ExamClass, class, grading->classes) {
        FOR_EACH (Submission, submission, grading->submissions) {
            if (grading->is_sheet_old && submission->exam == class->exam &&
                !given_times(class->given, submission)) {
                g_hash_table_insert(facts, submission, hand_in_copy(submission->hand_in));
            }
        }
    }
    return facts;
}

static bool attend(Grading *grading, GError **error) {
    g_autoptr(GHashTable) newer = newer_than_sheet(grading);
    if (!take_attendance(grading->submissions, grading->worksheet, grading->options->class_list,
                         grading->summary->notices, error)) {
        return false;
    }
    FOR_EACH (const Submission, submission, grading->submissions) {
        HandIn *own = g_hash_table_lookup(newer, submission);
        if (own != NULL) {
            replace_text(&submission->hand_in->time, g_steal_pointer(&own->time));
            submission->hand_in->timing = own->timing;
            submission->hand_in->seconds_late = own->seconds_late;
        }
    }
    return true;
}

static bool gather_class(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    grading->is_sheet_old = options->worksheet == NULL;
    const bool has_new_sheet = options->worksheet != NULL || options->class_list != NULL;
    FOR_EACH (const Exam, exam, grading->exams) {
        if (has_new_sheet) {
            names_add(grading->together, exam->name);
        }
        recall_options(grading, exam);
    }
    if (options->again != NULL) {
        names_add(grading->together, options->again);
    }
    grading->is_sheet_old &= options->worksheet != NULL;
    if (options->column != NULL && options->worksheet == NULL) {
        return set_error(error, "--column names a column of the worksheet: give --worksheet too");
    }
    bool is_read =
        grading->worksheet != NULL || options->worksheet == NULL || read_worksheet(grading, error);
    FOR_EACH (const Exam, exam, grading->exams) {
        is_read = is_read && add_exam_class(grading, exam, error);
    }
    return is_read && attend(grading, error);
}

/* What earlier runs left is read under the lock of the records. */
static bool read_results_folder(Grading *grading, GError **error) {
    grading->together = LIST_OF(g_free);
    grading->classes = LIST_OF(exam_class_free);
    grading->records = records_open(grading->options->output, say_waiting, error);
    bool is_read = grading->records != NULL && gather_class(grading, error);
    g_autoptr(Message) absence = MESSAGE(MSG_ABSENT);
    FOR_EACH (Submission, submission, grading->submissions) {
        if (submission->hand_in->is_absent && submission->refusal == NULL) {
            submission->refusal = g_strdup(absence->text);
        }
        grading->summary->handed_in += !submission->hand_in->is_absent;
    }
    FOR_EACH (ExamClass, class, grading->classes) {
        is_read = is_read && open_exam_class(grading, class, error);
    }
    return is_read;
}

static bool mark(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    FOR_EACH (const ExamClass, class, grading->classes) {
        g_ptr_array_add(exams, (void *)class->exam);
    }
    const GraderOptions setup = {
        options->no_sandbox ? SANDBOX_OFF : SANDBOX_REQUIRED, .reveal_answers = true,
        .has_teacher = true,
        .secrets = (const char *[]){grading->options->operands[0], options->output, NULL}};
    g_autoptr(Grader) grader = grader_new(exams, setup, error);
    if (grader == NULL) {
        return false;
    }
    grading->summary->sandbox = grader_sandbox(grader);
    messages_extend(grading->summary->warnings, grader_warnings(grader));
    const ClassOptions pace = {options->workers, options->force, show_progress};
    grading->summary->marked =
        mark_class(grading->records, grader, grading->submissions, pace, error);
    bool is_done = grading->summary->marked >= 0;
    FOR_EACH (ExamClass, class, grading->classes) {
        class->exposures = is_done ? expose_class(grader, grading->records, grading->submissions,
                                                  class->exam, class->folder, pace, error)
                                   : NULL;
        is_done = class->exposures != NULL;
    }
    return is_done;
}

/* `published` is NULL while the files are being written. */
static bool remember(const Grading *grading, const ExamClass *class, char *published,
                     GError **error) {
    Given *given = class->given;
    g_autoptr(GStrvBuilder) exams = g_strv_builder_new();
    FOR_EACH (const ExamClass, other, grading->classes) {
        g_strv_builder_add(exams, other->exam->name);
    }
    g_strfreev(given->exams);
    given->exams = g_strv_builder_end(exams);
    replace_text(&given->exams_root, g_strdup(class->exam->root));
    replace_text(&given->column, g_strdup(grading->options->column));
    replace_text(&given->published, published);
    if (!grading->is_sheet_old) {
        given_time_all(given, grading->worksheet != NULL ? grading->submissions : NULL);
    }
    stamp_run(class->folder);
    return given_keep(given, GIVEN_WORKSHEET, grading->options->worksheet, error) &&
           given_keep(given, GIVEN_CLASS_LIST, grading->options->class_list, error) &&
           given_write(given, error);
}

/* A policy moves every mark, so each run recalls it. */
static void note_policies(const Grading *grading, const ExamClass *class) {
    g_autoptr(GPtrArray) policies = ledger_standing(class->ledger, NULL);
    FOR_EACH (const Decision, policy, policies) {
        g_autofree char *words = decision_signed(policy);
        add_message(grading->summary->on_decisions, MSG_POLICY, class->exam->name, words);
    }
}

/* The summary's list of the queue is short, and these must not drop off its end. */
static void note_unapplied(Grading *grading, const ExamResult *result) {
    FOR_EACH (const ReviewItem, item, result->items) {
        if (item->is_open && item->detail != NULL && grading->unapplied++ < MOST_UNAPPLIED) {
            add_message(grading->summary->on_decisions, MSG_NOT_APPLIED, result->student,
                        item->reason->text, item->detail);
        }
    }
    if (grading->unapplied > MOST_UNAPPLIED) {
        add_message(grading->summary->on_decisions, MSG_MORE_NOT_APPLIED);
    }
}

static bool report_exam_class(Grading *grading, const ExamClass *class, GString *summary,
                              GError **error) {
    g_autoptr(GPtrArray) students = students_of(grading, class->exam);
    if (!remember(grading, class, NULL, error) ||
        !class_report_begin(class->report, students, class->replaced, error)) {
        return false;
    }
    FOR_EACH (const Submission, submission, grading->submissions) {
        if (submission->exam != class->exam) {
            continue;
        }
        g_autoptr(GError) cause = NULL;
        g_autoptr(Record) record = records_get(grading->records, submission, &cause);
        if (record != NULL) {
            add_exposures(record, class->exposures, submission);
        }
        g_autoptr(ExamResult) result =
            record != NULL ? score_submission(submission, record, NULL, class->ledger)
                           : score_unmarked(submission, cause->message, class->ledger);
        note_unapplied(grading, result);
        grading->summary->errors += result->status == STATUS_ERROR && !result->hand_in->is_absent;
        if (!class_report_add(class->report, result, error)) {
            return false;
        }
    }
    return class_report_finish(class->report, grading->classes->len == 1, summary, error) &&
           remember(grading, class, ledger_digest(class->ledger), error);
}

static bool report(Grading *grading, GError **error) {
    GString *summary = grading->summary->classes;
    bool has_changed = grading->worksheet != NULL;
    FOR_EACH (const ExamClass, class, grading->classes) {
        g_string_append_c(summary, '\n');
        if (!report_exam_class(grading, class, summary, error)) {
            return false;
        }
        note_policies(grading, class);
        has_changed |= class_report_has_changed(class->report);
    }
    /* A class that mixes exams has one worksheet, above their folders. */
    g_autoptr(OutputDir) top = output_dir_open(grading->options->output);
    Worksheet *shared = grading->classes->len > 1 ? grading->worksheet : NULL;
    return publish_worksheet(top, shared, has_changed, summary, error) &&
           output_dir_close(top, summary, error);
}

bool grade_class(GradeOptions *options, GradeSummary *summary, GError **error) {
    *summary = (GradeSummary){
        .classes = g_string_new(NULL), messages_new(), messages_new(), messages_new()};
    g_auto(Grading) grading = {options, .summary = summary};
    return read_class(&grading, error) && read_results_folder(&grading, error) &&
           mark(&grading, error) && report(&grading, error);
}

void grade_summary_clear(GradeSummary *summary) {
    g_string_free(summary->classes, TRUE);
    g_ptr_array_unref(summary->notices);
    g_ptr_array_unref(summary->on_decisions);
    g_ptr_array_unref(summary->warnings);
}
