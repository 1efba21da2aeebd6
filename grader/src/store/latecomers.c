#include "store/latecomers.h"

#include "base/files.h"
#include "base/list.h"
#include "intake/intake.h"
#include "store/student_files.h"

/* Without sources, it could not be read. With them, the grader failed, and will try again. */
static Submission *submission_of_result(const ExamResult *result, const Exam *exam) {
    Submission *submission = submission_new(result->student, exam);
    submission->participant = g_strdup(result->participant);
    submission->platform_prefix = g_strdup(result->platform_prefix);
    FOR_EACH (const SourceFile, file, result->sources) {
        submission_put(submission, file->name, file->origin, file->text);
    }
    hand_in_free(submission->hand_in);
    submission->hand_in = hand_in_copy(result->hand_in);
    FOR_EACH (const ReviewItem, item, result->items) {
        if (item->origin == ITEM_OF_INTAKE) {
            messages_take(submission->reviews, message_ref(item->reason));
        }
    }
    submission->refusal = result->sources->len == 0 ? g_strdup(result->unmarked) : NULL;
    return submission;
}

/* Whether two names are one, but for what tells namesakes apart: "Name (123)". */
static bool share_a_name(const char *a, const char *b) {
    g_autofree char *first = g_strchomp(g_strndup(a, strcspn(a, "(")));
    g_autofree char *second = g_strchomp(g_strndup(b, strcspn(b, "(")));
    return g_str_equal(first, second);
}

/* A platform's number tells namesakes apart, but proves nothing alone: it may be a group's. */
static Submission *find_student(const GPtrArray *newcomers, const ExamResult *result) {
    FOR_EACH (Submission, submission, newcomers) {
        if (submission->participant != NULL && result->participant != NULL
                ? g_str_equal(submission->participant, result->participant) &&
                      share_a_name(submission->student, result->student)
                : g_str_equal(submission->student, result->student)) {
            return submission;
        }
    }
    return NULL;
}

/* The row keeps its name, so that its overrides hold, and its way back to the platform. */
static void take_over_row(Submission *submission, const ExamResult *result) {
    g_free(submission->student);
    submission->student = g_strdup(result->student);
    if (submission->participant == NULL && submission->platform_prefix == NULL) {
        submission->participant = g_strdup(result->participant);
        submission->platform_prefix = g_strdup(result->platform_prefix);
    }
}

static void rename_namesakes(const GPtrArray *newcomers, const char *name) {
    FOR_EACH (Submission, submission, newcomers) {
        if (g_str_equal(submission->student, name)) {
            g_free(submission->student);
            submission->student = g_strdup_printf("%s (%s)", name, submission->participant);
        }
    }
}

/* Absentees come from the class list, on each run. */
static GPtrArray *those_who_handed_in(const char *folder) {
    GPtrArray *results = stored_results(folder);
    for (guint i = results->len; i-- > 0;) {
        if (((const ExamResult *)results->pdata[i])->hand_in->is_absent) {
            g_ptr_array_remove_index(results, i);
        }
    }
    return results;
}

static GPtrArray *marked_class(const char *folder, GPtrArray *notices) {
    GPtrArray *stored = those_who_handed_in(folder);
    g_autofree char *grades = join_path(folder, "grades.csv");
    g_autofree char *list = join_path(folder, WRITTEN_LIST);
    if (stored->len > 0 && !is_file(grades) && !is_file(list)) {
        add_message(notices, MSG_CLASS_UNFINISHED, folder);
    }
    return stored;
}

void join_marked_class(GPtrArray *submissions, const Exam *exam, const char *exam_folder,
                       GPtrArray *replaced, GPtrArray *notices) {
    g_autoptr(GPtrArray) newcomers = g_ptr_array_new();
    FOR_EACH (Submission, submission, submissions) {
        if (submission->exam == exam) {
            g_ptr_array_add(newcomers, submission);
        }
    }
    g_autoptr(GPtrArray) results = marked_class(exam_folder, notices);
    if (results->len == 0 && newcomers->len > 0) {
        add_message(notices, MSG_NO_CLASS_TO_JOIN, exam_folder);
    }
    FOR_EACH (const ExamResult, result, results) {
        Submission *again = find_student(newcomers, result);
        if (again == NULL) {
            rename_namesakes(newcomers, result->student);
            g_ptr_array_add(submissions, submission_of_result(result, exam));
            continue;
        }
        g_ptr_array_remove(newcomers, again);
        take_over_row(again, result);
        if (!same_files(again->files, result->sources)) {
            add_message(notices, MSG_STUDENT_REPLACED, result->student);
            names_add(replaced, result->student);
        }
    }
    g_ptr_array_sort(submissions, compare_submissions);
}
