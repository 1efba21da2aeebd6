/* What the teacher is told of work that is missing or cannot be read. */
#include "base/json.h"
#include "base/list.h"
#include "intake/choose.h"

enum { FILES_NAMED = 5 };

static const char *why_unusable(const Found *file) {
    if (file->is_link) {
        return "a link or a special file, which is never followed";
    }
    return file->name->kind == FILE_FOREIGN ? "not written in C" : "not a plain text file";
}

static void explain_nothing(const Choice *choice) {
    json_auto_t *names = json_array();
    FOR_EACH (const Found, file, choice->bundle->files) {
        if (json_array_size(names) < FILES_NAMED) {
            add_sentence(names, "%s (%s)", file->path,
                         file->text == NULL ? why_unusable(file) : "not an answer to this exam");
        }
    }
    FOR_EACH (const char, path, choice->bundle->others) {
        if (json_array_size(names) < FILES_NAMED) {
            add_sentence(names, "%s", path);
        }
    }
    g_autofree char *list = join_texts(names, ", ");
    if (*list == '\0') {
        add_review(choice->submission->reviews, "The submission is empty.");
    } else {
        add_review(choice->submission->reviews,
                   "The submission has no file that can be marked. It holds %s.", list);
    }
}

static void explain_missing(const Choice *choice, const KnownFile *known) {
    FOR_EACH (const Found, file, choice->bundle->files) {
        const bool is_header = file->name->ending[0] == 'h';
        if (file->text == NULL && stem_distance(file->name, known->parsed) >= 0 &&
            is_header == (known->parsed->ending[0] == 'h')) {
            add_review(choice->submission->reviews, "%s is %s, so it was not marked as %s.",
                       file->path, why_unusable(file), known->name);
            return;
        }
    }
}

/* Damage costs the mark, unless most of the exam's files were found edited outside of it. */
static void explain_damage(const Choice *choice, int edited, int marked) {
    Submission *submission = choice->submission;
    const GPtrArray *damage = choice->bundle->damage;
    if (damage->len > 0 && 2 * edited <= marked && submission->refusal == NULL) {
        submission->refusal = g_strdup(damage->pdata[0]);
    } else if (damage->len > 0) {
        add_review(submission->reviews, "%s The other files were marked.",
                   (const char *)damage->pdata[0]);
    }
}

static bool is_blank(const Submission *submission) {
    FOR_EACH (const SourceFile, file, submission->files) {
        if (!same_text(file->text, "")) {
            return false;
        }
    }
    return true;
}

void explain_gaps(const Choice *choice) {
    Submission *submission = choice->submission;
    int marked = 0;
    int edited = 0;
    FOR_EACH (const KnownFile, known, choice->bundle->catalog->expected) {
        if (known->exam != submission->exam || !known->marked) {
            continue;
        }
        const SourceFile *file = submission_file(submission, known->name);
        marked++;
        if (file != NULL && is_edited(known, file->text)) {
            edited++;
        } else if (submission->files->len > 0) {
            explain_missing(choice, known);
        }
    }
    explain_damage(choice, edited, marked);
    if (choice->bundle->refusal != NULL) {
        g_free(submission->refusal);
        submission->refusal = g_strdup(choice->bundle->refusal);
    }
    if (submission->refusal != NULL) {
        g_ptr_array_set_size(submission->files, 0);
        g_ptr_array_set_size(submission->reviews, 0);
    } else if (submission->files->len == 0) {
        explain_nothing(choice);
    } else if (is_blank(submission)) {
        add_review(submission->reviews, "Every file of the submission is empty.");
    }
}
