#include "store/grading.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "exam/catalog.h"
#include "exam/overrides_sheet.h"
#include "intake/intake.h"
#include "intake/submitters.h"
#include "report/terminal.h"
#include "score/score.h"
#include "store/class_report.h"
#include "store/identities.h"
#include "store/importer.h"
#include "store/journal.h"
#include "store/proposals.h"
#include "store/publish.h"
#include "store/student_files.h"

#include <stdio.h>

/* The students who took one exam. */
typedef struct {
    const Exam *exam;
    StoredClass *earlier; /* It may have no student. */
    StoredClass *stored;  /* What this run makes of it. */
    const char *folder;
    Given *given;
    Identities *identities;
    guint dropped;   /* How many who had handed in it lacks. */
    bool is_another; /* It lacks them all. */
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
} Grading;

static void exam_class_free(ExamClass *class) {
    identities_free(class->identities);
    stored_class_free(class->earlier);
    stored_class_free(class->stored);
    given_free(class->given);
    g_clear_pointer(&class->exposures, g_hash_table_unref);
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

/* A new list of an exam's Submissions. */
static GPtrArray *submissions_of(const Grading *grading, const Exam *exam) {
    GPtrArray *own = g_ptr_array_new();
    FOR_EACH (Submission, submission, grading->submissions) {
        if (submission->exam == exam) {
            g_ptr_array_add(own, submission);
        }
    }
    return own;
}

/* ---- The download, and the classes that it joins ---- */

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
static void recall_options(Grading *grading, const Given *given) {
    GradeOptions *options = grading->options;
    recall(grading, given, GIVEN_CLASS_LIST, "class list", &options->class_list);
    if (recall(grading, given, GIVEN_WORKSHEET, "worksheet", &options->worksheet) &&
        options->column == NULL) {
        options->column = g_strdup(given->column);
    }
}

static bool join_earlier(Grading *grading, ExamClass *class, const GPtrArray *newcomers,
                         GError **error) {
    const GradeOptions *options = grading->options;
    const guint others = recognise_newcomers(class->identities, newcomers);
    if (options->add && class->earlier->students->len == 0) {
        add_message(grading->summary->notices, MSG_NO_CLASS_TO_JOIN, class->folder);
    }
    class->dropped = options->add ? 0 : others;
    class->is_another = class->dropped > 0;
    FOR_EACH (const Submission, submission, newcomers) {
        class->is_another &= earlier_row(class->identities, submission) == NULL;
    }
    if (class->dropped > 0 && !options->replace) {
        return set_error(
            error,
            "%s holds students who are not among these submissions, such as %s, "
            "so nothing was changed.\n"
            "To add to that class, use --add. To set it aside and start afresh, use --replace.",
            class->folder, first_left_over(class->identities)->name);
    }
    if (class->dropped == 0) {
        recall_options(grading, class->given);
    }
    const bool goes_back = options->replace || newcomers->len == 1;
    return (goes_back || keep_later_work(class->identities, grading->submissions,
                                         grading->summary->notices, error)) &&
           (!options->add ||
            restore_others(class->identities, class->exam, grading->submissions, error));
}

static bool open_exam_class(Grading *grading, const Exam *exam, const GPtrArray *newcomers,
                            GError **error) {
    const GradeOptions *options = grading->options;
    StoredClass *earlier = open_stored_class(
        options->output, exam->name, options->add ? grading->summary->notices : NULL, error);
    if (earlier == NULL || earlier->students->len + newcomers->len == 0) {
        const bool is_read = earlier != NULL;
        g_clear_pointer(&earlier, stored_class_free);
        return is_read;
    }
    ExamClass *class = LIST_ADD(grading->classes, ExamClass, exam, earlier,
                                stored_class_new(options->output, exam->name), earlier->folder,
                                given_read(earlier->folder), .identities = identities_new(earlier));
    if (is_inside(options->operands[0], class->folder)) {
        return set_error(
            error, "the submissions lie in %s, where results go: choose another folder with -o",
            class->folder);
    }
    return join_earlier(grading, class, newcomers, error);
}

static int compare_classes(const void *a, const void *b) {
    return strcmp((*(ExamClass *const *)a)->exam->name, (*(ExamClass *const *)b)->exam->name);
}

/* With --add, an exam that no newcomer took is left as it is, unless a sheet needs its marks. */
static bool open_exam_classes(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    const bool has_new_sheet = options->worksheet != NULL || options->class_list != NULL;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (Exam, exam, grading->exams) {
        g_autoptr(GPtrArray) newcomers = submissions_of(grading, exam);
        if (newcomers->len == 0 && g_strcmp0(options->again, exam->name) != 0) {
            g_ptr_array_add(others, exam);
        } else if (!open_exam_class(grading, exam, newcomers, error)) {
            return false;
        }
    }
    FOR_EACH (const Exam, exam, others) {
        if (options->add && (has_new_sheet || names_have(grading->together, exam->name)) &&
            !open_exam_class(grading, exam, &(GPtrArray){0}, error)) {
            return false;
        }
    }
    g_ptr_array_sort(grading->classes, compare_classes);
    return true;
}

/* ---- Who is there, and since when ---- */

static void take_time(HandIn *hand_in, const HandIn *known) {
    g_free(hand_in->time);
    hand_in->time = g_strdup(known->time);
    hand_in->timing = known->timing;
    hand_in->seconds_late = known->seconds_late;
}

/* A worksheet tells when the work came that was there when it was given. So an old one does not
 * date new work, nor a new one the old. `own` is what was known without it, or NULL. */
static void settle_time(const Grading *grading, const ExamClass *class, Submission *submission,
                        const HandIn *own) {
    HandIn *hand_in = submission->hand_in;
    const StoredStudent *row = earlier_row(class->identities, submission);
    if (grading->worksheet == NULL || own == NULL) {
        return;
    }
    if (grading->is_sheet_old && !given_times(class->given, submission)) {
        take_time(hand_in, own);
    } else if (is_unchanged(class->identities, submission) && row->hand_in->time != NULL &&
               g_strcmp0(hand_in->time, row->hand_in->time) > 0) {
        add_message(submission->reviews, MSG_HANDED_IN_AGAIN, hand_in->time, row->hand_in->time);
        take_time(hand_in, row->hand_in);
    }
}

static void enter_students(const Grading *grading, const ExamClass *class, GHashTable *untold) {
    g_autoptr(GPtrArray) submissions = submissions_of(grading, class->exam);
    settle_names(class->identities, submissions, grading->summary->notices);
    stored_class_copy_rubric(class->stored, class->exam);
    FOR_EACH (Submission, submission, submissions) {
        settle_time(grading, class, submission, g_hash_table_lookup(untold, submission));
        if (submission->hand_in->is_absent && submission->refusal == NULL) {
            submission->refusal = WORDS(MSG_ABSENT);
        }
        grading->summary->handed_in += !submission->hand_in->is_absent;
        g_autofree char *work = fingerprint_of_work(submission->files);
        g_auto(GStrv) replaced =
            replaced_work(class->identities, submission, grading->options->add);
        stored_class_enter(
            class->stored,
            &(StoredStudent){submission->student, (char *)handed_as(class->identities, submission),
                             submission->participant, submission->platform_prefix,
                             submission->hand_in, .work = work, .replaced = replaced});
    }
    stored_class_close_list(class->stored, class->is_another ? NULL : class->earlier);
}

static bool attend(Grading *grading, GError **error) {
    g_autoptr(GHashTable) untold =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)hand_in_free);
    FOR_EACH (Submission, submission, grading->submissions) {
        g_hash_table_insert(untold, submission, hand_in_copy(submission->hand_in));
    }
    if (!take_attendance(grading->submissions, grading->worksheet, grading->options->class_list,
                         grading->summary->notices, error)) {
        return false;
    }
    FOR_EACH (const ExamClass, class, grading->classes) {
        enter_students(grading, class, untold);
    }
    g_ptr_array_sort(grading->submissions, compare_submissions);
    return true;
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

static void say_waiting(void) {
    fputs("Another run is writing these results. Waiting for it to end...\n", stderr);
}

/* Decisions are read before any code runs, so that a mistake in them stops the run at once. */
static bool check_decisions(Grading *grading, const ExamClass *class, GError **error) {
    g_autoptr(GPtrArray) unheard = messages_new();
    note_unread(grading, class);
    g_autoptr(Ledger) ledger =
        read_decisions(class->stored, class->earlier, class->given,
                       class->is_another ? unheard : grading->summary->on_decisions, error);
    return ledger != NULL;
}

/* What earlier runs left is read under the lock of the records. */
static bool read_results_folder(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    const bool has_new_sheet = options->worksheet != NULL;
    grading->together = LIST_OF(g_free);
    grading->classes = LIST_OF(exam_class_free);
    grading->records = records_open(options->output, say_waiting, error);
    if (grading->records == NULL || !open_exam_classes(grading, error)) {
        return false;
    }
    grading->is_sheet_old = !has_new_sheet && options->worksheet != NULL;
    if (options->column != NULL && options->worksheet == NULL) {
        return set_error(error, "--column names a column of the worksheet: give --worksheet too");
    }
    bool is_read =
        (!grading->is_sheet_old || read_worksheet(grading, error)) && attend(grading, error);
    FOR_EACH (const ExamClass, class, grading->classes) {
        is_read = is_read && check_decisions(grading, class, error);
    }
    return is_read;
}

/* ---- Marking, and keeping what it gave ---- */

static bool mark(Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    g_autoptr(GPtrArray) exams = g_ptr_array_new();
    FOR_EACH (const ExamClass, class, grading->classes) {
        g_ptr_array_add(exams, (void *)class->exam);
    }
    const GraderOptions setup = {
        options->no_sandbox ? SANDBOX_OFF : SANDBOX_REQUIRED,
        .reveal_answers = true,
        .has_teacher = true,
        .class_cache = records_folder(grading->records),
        .ignores_cache = options->force,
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

/* All of the last run if this one drops students, with its decisions if it keeps none of them; or
 * else the files of those who have handed in other work. */
static bool set_earlier_aside(const Grading *grading, const ExamClass *class, GError **error) {
    g_autoptr(OutputDir) output = output_dir_open(class->folder);
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    FOR_EACH (const StoredStudent, row, class->earlier->students) {
        const StoredStudent *now = stored_class_find(class->stored, row->name);
        if (!row->hand_in->is_absent && now != NULL && !g_str_equal(now->work, row->work)) {
            g_ptr_array_extend_and_steal(names, files_of_student(class->folder, row->name));
        }
    }
    if (class->dropped > 0) {
        add_message(grading->summary->notices, MSG_STUDENTS_DROPPED, DIGITS(class->dropped));
        names_add(names, STORE_FOLDER);
    }
    if (class->is_another) {
        names_add(names, DECISIONS_FOLDER);
        g_tree_remove_all(class->given->counts);
    }
    bool is_moved = class->dropped == 0 || output_dir_set_all_aside(output, error);
    FOR_EACH (const char, name, names) {
        is_moved = is_moved && output_dir_set_aside(output, name, error);
    }
    if (output->aside != NULL) {
        add_message(grading->summary->notices, MSG_EARLIER_KEPT, output->aside);
    }
    return is_moved;
}

static bool keep_given(const Grading *grading, const ExamClass *class, const char *const *exams,
                       GError **error) {
    Given *given = class->given;
    g_strfreev(given->exams);
    given->exams = g_strdupv((GStrv)exams);
    g_free(given->column);
    given->column = g_strdup(grading->options->column);
    g_clear_pointer(&given->published, g_free);
    if (!grading->is_sheet_old) {
        given_time_all(given, grading->worksheet != NULL ? grading->submissions : NULL);
    }
    return given_keep(given, GIVEN_WORKSHEET, grading->options->worksheet, error) &&
           given_keep(given, GIVEN_CLASS_LIST, grading->options->class_list, error) &&
           given_write(given, error);
}

static bool keep_results(const Grading *grading, const ExamClass *class, GError **error) {
    g_autoptr(GPtrArray) submissions = submissions_of(grading, class->exam);
    FOR_EACH (const Submission, submission, submissions) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(Record) record = records_get(grading->records, submission, &cause);
        if (record != NULL) {
            add_exposures(record, class->exposures, submission);
        }
        g_autoptr(ExamResult) result = record != NULL ? score_submission(submission, record, NULL)
                                                      : score_unmarked(submission, cause->message);
        StoredStudent *student = g_tree_lookup(class->stored->people, submission->student);
        if (!stored_class_put(class->stored, student, result, error)) {
            return false;
        }
    }
    return true;
}

static bool keep_and_publish(const Grading *grading, GError **error) {
    const GradeOptions *options = grading->options;
    g_autofree const char **exams = g_new0(const char *, grading->classes->len + 1);
    FOR_EACH (const ExamClass, class, grading->classes) {
        exams[class_index] = class->exam->name;
    }
    FOR_EACH (const ExamClass, class, grading->classes) {
        if (!set_earlier_aside(grading, class, error) || !keep_results(grading, class, error) ||
            !keep_given(grading, class, exams, error) || !stored_class_save(class->stored, error)) {
            return false;
        }
    }
    Publication publication = {true, options->similar, options->excel_fr, grading->summary->classes,
                               .notices = grading->summary->on_decisions};
    const bool is_done = publish_classes(options->output, exams, &publication, error);
    grading->summary->errors = publication.errors;
    return is_done;
}

bool grade_class(GradeOptions *options, GradeSummary *summary, GError **error) {
    *summary = (GradeSummary){
        .classes = g_string_new(NULL), messages_new(), messages_new(), messages_new()};
    g_auto(Grading) grading = {options, .summary = summary};
    return read_class(&grading, error) && read_results_folder(&grading, error) &&
           mark(&grading, error) && keep_and_publish(&grading, error);
}

void grade_summary_clear(GradeSummary *summary) {
    g_string_free(summary->classes, TRUE);
    g_ptr_array_unref(summary->notices);
    g_ptr_array_unref(summary->on_decisions);
    g_ptr_array_unref(summary->warnings);
}
