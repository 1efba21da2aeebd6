/* Which exam a student took, and what the teacher is told of their files. */
#include "base/list.h"
#include "intake/bundle.h"

enum { FILES_NAMED = 5 };

/* ---- Which exam the student took ---- */

typedef enum {
    SIGN_NONE,      /* At most a name that any project could have. */
    SIGN_TEMPLATE,  /* The exam's files, untouched or in another language. */
    SIGN_FUNCTIONS, /* The exam's functions, in files of other names. */
    SIGN_WORK,      /* The exam's files, edited. */
} Sign;

typedef struct {
    Sign sign;
    int weight; /* Tells apart exams with the same sign. */
} ExamEvidence;

static bool is_copy_of(const Found *file, const KnownFile *known) {
    if (file->text != NULL && file->name->kind == FILE_TEXT && known->parsed->kind == FILE_TEXT &&
        !g_str_has_suffix(file->path, ".md") && resembles(known, file->text)) {
        return true;
    }
    return file->text != NULL ? name_distance(file->name, known->parsed) >= 0
                              : stem_distance(file->name, known->parsed) >= 0;
}

static int functions_elsewhere(const Bundle *bundle, const Exam *exam) {
    int count = 0;
    FOR_EACH (const Found, file, bundle->files) {
        if (file->text != NULL && g_str_equal(file->name->ending, "c") &&
            (file->known == NULL ||
             (!file->known->telling && is_edited(file->known, file->text)))) {
            count += count_exam_functions(exam, file->text);
        }
    }
    return count;
}

static ExamEvidence weigh(const Bundle *bundle, const Exam *exam) {
    bool telling = false;
    int present = 0;
    int edited = 0;
    FOR_EACH (const KnownFile, known, bundle->wanted->expected) {
        bool has_copy = false;
        bool has_edit = false;
        FOR_EACH (const Found, file, bundle->files) {
            if (known->exam == exam && is_copy_of(file, known)) {
                has_copy = true;
                has_edit |= known->marked && file->text != NULL && is_edited(known, file->text);
            }
        }
        telling |= has_copy && known->telling;
        present += has_copy;
        edited += has_edit;
    }
    if (telling && edited > 0) {
        return (ExamEvidence){SIGN_WORK, edited};
    }
    const int functions = functions_elsewhere(bundle, exam);
    if (functions >= 2) {
        return (ExamEvidence){SIGN_FUNCTIONS, functions};
    }
    /* A mere main.c says less for another exam than for one that takes any name. */
    return (ExamEvidence){telling ? SIGN_TEMPLATE : SIGN_NONE,
                          present + functions + (exam_takes_one_file(exam) ? G_MAXINT / 2 : 0)};
}

const Exam *exam_shown(const Bundle *bundle) {
    const Exam *shown = NULL;
    Sign best = SIGN_NONE;
    FOR_EACH (const Exam, exam, bundle->wanted->exams) {
        const Sign sign = weigh(bundle, exam).sign;
        if (sign >= best) {
            shown = sign > best ? exam : NULL;
            best = sign;
        }
    }
    return shown;
}

static const Exam *exam_likeliest(const Bundle *bundle, const Exam *majority) {
    const Exam *likeliest = NULL;
    ExamEvidence best = {SIGN_NONE, -1};
    FOR_EACH (const Exam, exam, bundle->wanted->exams) {
        ExamEvidence evidence = weigh(bundle, exam);
        evidence.weight = exam == majority ? G_MAXINT : evidence.weight;
        if (evidence.sign != best.sign ? evidence.sign > best.sign
                                       : evidence.weight > best.weight) {
            likeliest = exam;
            best = evidence;
        }
    }
    return likeliest;
}

/* ---- What the teacher is told of work that is missing or cannot be read ---- */

static const char *why_unusable(const Found *file) {
    return fixed_words(file->is_link                      ? MSG_IS_LINK
                       : file->text != NULL               ? MSG_IS_NO_ANSWER
                       : file->name->kind == FILE_FOREIGN ? MSG_IS_NOT_C
                                                          : MSG_IS_NOT_TEXT);
}

static void explain_nothing(const Bundle *bundle, Submission *submission) {
    g_autoptr(GPtrArray) names = LIST_OF(g_free);
    FOR_EACH (const Found, file, bundle->files) {
        g_ptr_array_add(names, g_strdup_printf("%s (%s)", file->path, why_unusable(file)));
    }
    FOR_EACH (const char, path, bundle->others) {
        g_ptr_array_add(names, g_strdup(path));
    }
    g_ptr_array_set_size(names, (int)MIN(names->len, FILES_NAMED));
    g_autofree char *list = names_joined(names, ", ");
    messages_take(submission->reviews, names->len == 0 ? MESSAGE(MSG_NOTHING_HANDED_IN)
                                                       : MESSAGE(MSG_NOTHING_TO_MARK, list));
}

static void explain_missing(const Bundle *bundle, Submission *submission, const KnownFile *known) {
    FOR_EACH (const Found, file, bundle->files) {
        const bool is_header = file->name->ending[0] == 'h';
        if (file->text == NULL && file->undecoded == NULL &&
            stem_distance(file->name, known->parsed) >= 0 &&
            is_header == (known->parsed->ending[0] == 'h')) {
            add_message(submission->reviews, MSG_UNUSABLE_FILE, file->path, why_unusable(file),
                        known->name);
            return;
        }
    }
}

/* Returns whether most of the exam's files were found edited. */
static bool explain_gaps(const Bundle *bundle, Submission *submission) {
    int balance = 0;
    FOR_EACH (const KnownFile, known, bundle->wanted->expected) {
        const SourceFile *file = submission_file(submission, known->name);
        if (known->exam == submission->exam && known->marked) {
            const bool edited = file != NULL && is_edited(known, file->text);
            balance += edited ? 1 : -1;
            if (!edited && submission->files->len > 0) {
                explain_missing(bundle, submission, known);
            }
        }
    }
    FOR_EACH (const Found, file, bundle->files) {
        if (file->undecoded != NULL && submission->reviews->len < 2 * FILES_NAMED) {
            add_message(submission->reviews, MSG_UNDECODED_FILE, file->path, file->undecoded);
        }
    }
    for (guint i = 0; i < MIN(bundle->damage->len, FILES_NAMED); i++) {
        add_message(submission->reviews, MSG_PARTLY_READ, bundle->damage->pdata[i]);
    }
    return balance > 0;
}

static bool is_blank(const Submission *submission) {
    FOR_EACH (const SourceFile, file, submission->files) {
        if (!same_text(file->text, "")) {
            return false;
        }
    }
    return true;
}

Submission *enrol(const char *student, const Bundle *bundle, const Exam *majority) {
    Submission *submission = submission_new(student, exam_likeliest(bundle, majority));
    FOR_EACH (const Exam, exam, bundle->wanted->exams) {
        if (exam != submission->exam && weigh(bundle, exam).sign == SIGN_WORK) {
            add_message(submission->reviews, MSG_OTHER_EXAM_TOO, submission->exam->name,
                        exam->name);
        }
    }
    choose_files(bundle, submission);
    /* Damage costs the mark, unless most of the work was found outside of it. */
    const bool is_lost = !explain_gaps(bundle, submission) && bundle->damage->len > 0;
    if (submission->refusal == NULL && (bundle->refusal != NULL || is_lost)) {
        submission->refusal =
            g_strdup(bundle->refusal ? bundle->refusal : bundle->damage->pdata[0]);
    }
    if (submission->refusal != NULL) {
        g_ptr_array_set_size(submission->files, 0);
        g_ptr_array_set_size(submission->reviews, 0);
    } else if (submission->files->len == 0) {
        explain_nothing(bundle, submission);
    } else if (is_blank(submission)) {
        add_message(submission->reviews, MSG_ONLY_BLANK_FILES);
    }
    return submission;
}
