#include "intake/enrol.h"

#include "base/json.h"
#include "base/list.h"
#include "intake/choose.h"
#include "intake/recognise.h"

/* The exam that most students' files show, the first of them on a tie; NULL if none does. */
static const Exam *majority_exam(const Roster *roster) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    FOR_EACH (const Student, student, roster->students) {
        g_ptr_array_add(shown, (void *)exam_shown(student->bundle));
    }
    const Exam *majority = NULL;
    guint most = 0;
    FOR_EACH (const Exam, exam, roster->catalog->exams) {
        guint votes = 0;
        for (guint i = 0; i < shown->len; i++) {
            votes += shown->pdata[i] == exam;
        }
        majority = votes > most ? exam : majority;
        most = MAX(most, votes);
    }
    return majority;
}

static Submission *submission_of(const Student *student, const Exam *majority) {
    const Bundle *bundle = student->bundle;
    Submission *submission = submission_new(student->name, exam_likeliest(bundle, majority));
    submission->participant = g_strdup(student->participant);
    submission->platform_prefix = g_strdup(student->platform_prefix);
    FOR_EACH (const Exam, exam, bundle->catalog->exams) {
        if (exam != submission->exam && shows_work_on(bundle, exam)) {
            add_review(submission->reviews,
                       "It was marked as %s, but also holds work on %s: mark that with --exam %s.",
                       submission->exam->name, exam->name, exam->name);
        }
    }
    choose_files(bundle, submission);
    return submission;
}

static bool have_same_files(const Submission *a, const Submission *b) {
    FOR_EACH (const SourceFile, file, a->files) {
        const SourceFile *other = submission_file(b, file->name);
        if (other == NULL || !g_str_equal(file->text, other->text)) {
            return false;
        }
    }
    return a->files->len == b->files->len && a->refusal == NULL && b->refusal == NULL;
}

/* Folders come before files of the same name, and papers last. */
static int compare_students(const void *first, const void *second) {
    const Student *a = *(const Student *const *)first;
    const Student *b = *(const Student *const *)second;
    const int by_name = strcmp(a->name, b->name);
    const int by_use = (a->loose_kind == FILE_DOCUMENT) - (b->loose_kind == FILE_DOCUMENT);
    if (by_name != 0 || by_use != 0) {
        return by_name != 0 ? by_name : by_use;
    }
    return strcmp(a->entry, b->entry);
}

static bool has_namesake(const GPtrArray *students, guint index, int step) {
    const guint next = index + step;
    return next < students->len && g_str_equal(((const Student *)students->pdata[index])->name,
                                               ((const Student *)students->pdata[next])->name);
}

/* An entry gets no row if it is a teacher's note, a paper beside the work, or the archive that a
 * folder was unpacked from. `first` is the first submission of that name, or NULL. */
static bool is_redundant(const Student *student, const Submission *own, const Submission *first) {
    const bool is_void = own->files->len == 0 && own->refusal == NULL;
    if (student->loose_kind == FILE_TEXT && is_void) {
        return true;
    }
    return first != NULL && student->loose_kind != FILE_OTHER &&
           (have_same_files(own, first) || (is_void && student->loose_kind == FILE_DOCUMENT));
}

static void rename_student(Submission *submission, const char *name, const char *detail) {
    g_autofree char *flat = g_strdelimit(g_strdup(detail), "/", ' ');
    g_free(submission->student);
    submission->student = g_strdup_printf("%s (%s)", name, flat);
}

static void tell_apart(const Student *student, Submission *own, Submission *first, bool shared) {
    if (student->participant != NULL && shared) {
        rename_student(own, student->name, student->participant);
    } else if (first != NULL) {
        rename_student(own, student->name, student->entry);
        add_review(own->reviews, "Another entry is named %s and differs: each has its row.",
                   student->name);
        add_review(first->reviews, "%s has the same name and differs: each has its row.",
                   student->entry);
    }
}

static int compare_submissions(const void *a, const void *b) {
    return strcmp((*(const Submission *const *)a)->student,
                  (*(const Submission *const *)b)->student);
}

/* A name that was made up to tell two students apart may itself be taken. */
static void ensure_unique(GPtrArray *submissions) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Submission, submission, submissions) {
        g_autofree char *name = g_strdup(submission->student);
        for (int number = 2; g_hash_table_contains(taken, submission->student); number++) {
            g_autofree char *detail = g_strdup_printf("%d", number);
            rename_student(submission, name, detail);
        }
        g_hash_table_add(taken, submission->student);
    }
}

GPtrArray *class_submissions(Roster *roster) {
    GPtrArray *students = roster->students;
    g_ptr_array_sort(students, compare_students);
    FOR_EACH (Student, student, students) {
        bundle_finish(student->bundle);
    }
    const Exam *majority = majority_exam(roster);
    GPtrArray *submissions = g_ptr_array_new_with_free_func((GDestroyNotify)submission_free);
    Submission *first = NULL;
    for (guint i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        g_autoptr(Submission) own = submission_of(student, majority);
        g_clear_pointer(&student->bundle, bundle_free);
        first = has_namesake(students, i, -1) ? first : NULL;
        if (!is_redundant(student, own, first)) {
            tell_apart(student, own, first, first != NULL || has_namesake(students, i, 1));
            first = first != NULL ? first : own;
            g_ptr_array_add(submissions, g_steal_pointer(&own));
        }
    }
    ensure_unique(submissions);
    g_ptr_array_sort(submissions, compare_submissions);
    return submissions;
}
