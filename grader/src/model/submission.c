#include "model/submission.h"

#include "base/encoding.h"
#include "base/list.h"

void source_file_free(SourceFile *file) {
    g_free(file->name);
    g_free(file->origin);
    g_free(file->text);
    g_free(file);
}

Submission *submission_new(const char *student, const Exam *exam) {
    Submission *submission = g_new0(Submission, 1);
    submission->student = g_strdup(student);
    submission->hand_in = hand_in_new();
    submission->exam = exam;
    submission->files = LIST_OF(source_file_free);
    submission->reviews = messages_new();
    return submission;
}

void submission_free(Submission *submission) {
    g_free(submission->student);
    g_free(submission->participant);
    g_free(submission->platform_prefix);
    hand_in_free(submission->hand_in);
    g_ptr_array_unref(submission->files);
    g_ptr_array_unref(submission->reviews);
    g_free(submission->refusal);
    g_free(submission);
}

static int compare_files(const void *a, const void *b) {
    return strcmp((*(const SourceFile *const *)a)->name, (*(const SourceFile *const *)b)->name);
}

void submission_put(Submission *submission, const char *name, const char *origin,
                    const char *text) {
    SourceFile *file = g_new(SourceFile, 1);
    *file = (SourceFile){g_strdup(name), g_strdup(origin), g_strdup(text)};
    g_ptr_array_remove(submission->files, (void *)submission_file(submission, name));
    g_ptr_array_add(submission->files, file);
    g_ptr_array_sort(submission->files, compare_files);
}

const SourceFile *submission_file(const Submission *submission, const char *name) {
    FOR_EACH (const SourceFile, file, submission->files) {
        if (g_str_equal(file->name, name)) {
            return file;
        }
    }
    return NULL;
}

Submission *submission_of_exam(const Exam *exam, const char *folder) {
    Submission *submission = submission_new(folder, exam);
    FOR_EACH_TEXT (name, exam->files) {
        g_autofree char *path = g_str_equal(folder, "student_template")
                                    ? exam_blank_path(exam, name)
                                    : exam_path(exam, folder, name);
        g_autofree char *text = read_text(path, NULL);
        if (text != NULL) {
            submission_put(submission, name, name, text);
        }
    }
    return submission;
}
