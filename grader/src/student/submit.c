/* examiner submit: packs the files to hand in, then marks the archive itself. */
#include "student/student.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/tarball.h"
#include "report/feedback.h"
#include "student/advice.h"
#include "student/assess.h"

#include <stdio.h>

typedef struct {
    const Submission *submission;
    const char *archive;
} Parcel;

static char *pack(const void *data, const char *folder, GError **error) {
    const Parcel *parcel = data;
    FOR_EACH (const SourceFile, file, parcel->submission->files) {
        g_autofree char *path = join_path(folder, file->name);
        if (!write_file(path, file->text, -1, error)) {
            return NULL;
        }
    }
    if (parcel->submission->files->len == 0) {
        set_error(error, "there is no file of %s to pack", parcel->submission->exam->name);
        return NULL;
    }
    return write_tarball(folder, parcel->archive, error) ? g_strdup(parcel->archive) : NULL;
}

static void list_contents(const Parcel *parcel) {
    say("Packed in %s:\n", parcel->archive);
    FOR_EACH (const SourceFile, file, parcel->submission->files) {
        say("  %s\n", file->name);
    }
    FOR_EACH_TEXT (name, parcel->submission->exam->files) {
        if (submission_file(parcel->submission, name) == NULL) {
            say("Warning: %s is missing.\n", name);
        }
    }
    FOR_EACH (const Message, review, parcel->submission->reviews) {
        if (message_audience(review->id) == FOR_STUDENT) {
            say("Note: %s\n", review->text);
        }
    }
}

static void warn_of_errors(const ExamResult *result, FeedbackStyle style) {
    g_autoptr(GPtrArray) errors = g_ptr_array_new();
    FOR_EACH (Finding, finding, result->findings) {
        if (finding->kind == FINDING_ERROR || finding->kind == FINDING_BUILD) {
            g_ptr_array_add(errors, finding);
        }
    }
    if (errors->len > 0) {
        g_autofree char *text = feedback_findings(result, errors, style);
        printf("\nWarning: some of this does not compile. Fix it and submit again.\n%s", text);
    }
}

bool submit_work(const Work *work, GError **error) {
    g_autoptr(Submission) submission = read_work(work, error);
    g_autofree char *archive = g_strdup_printf("handin-%s.tar.gz", work->exam->name);
    const Parcel parcel = {submission, archive};
    g_autofree char *packed = submission != NULL ? run_task(pack, &parcel, error) : NULL;
    if (packed == NULL) {
        return false;
    }
    list_contents(&parcel);
    const Work packed_work = {work->exam, archive};
    g_autoptr(Assessment) assessment = assess_work((Assignment){.work = &packed_work}, error);
    if (assessment == NULL) {
        g_prefix_error(error, "%s is written, but was not marked: ", archive);
        return false;
    }
    const FeedbackStyle style = {.colour = wants_colour()};
    g_autofree char *table = feedback_table(assessment->result, style);
    g_autofree char *path = g_canonicalize_filename(archive, NULL);
    printf("\n%s", table);
    warn_of_errors(assessment->result, style);
    g_autofree char *note = missing_blank_note(work);
    say("%s", note);
    say("\nNothing has been sent. Hand in this file yourself:\n  %s\n", path);
    return true;
}
