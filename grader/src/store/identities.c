#include "store/identities.h"

#include "base/list.h"
#include "base/names.h"
#include "base/text.h"
#include "intake/naming.h"

struct Identities {
    const StoredClass *earlier;
    GHashTable *rows;  /* By Submission: its StoredStudent. */
    GHashTable *names; /* Likewise: what the download called it. */
    bool *is_taken;    /* For each row. */
};

Identities *identities_new(const StoredClass *earlier) {
    const Identities identities = {earlier, g_hash_table_new(NULL, NULL),
                                   g_hash_table_new_full(NULL, NULL, NULL, g_free),
                                   g_new0(bool, earlier->students->len + 1)};
    return g_memdup2(&identities, sizeof identities);
}

void identities_free(Identities *identities) {
    g_hash_table_unref(identities->rows);
    g_hash_table_unref(identities->names);
    g_free(identities->is_taken);
    g_free(identities);
}

const StoredStudent *earlier_row(const Identities *identities, const Submission *submission) {
    return g_hash_table_lookup(identities->rows, submission);
}

const char *handed_as(const Identities *identities, const Submission *submission) {
    return g_hash_table_lookup(identities->names, submission);
}

static bool has_work_of(const Submission *submission, const StoredStudent *row) {
    g_autofree char *work = fingerprint_of_work(submission->files);
    return g_str_equal(work, row->work);
}

bool is_unchanged(const Identities *identities, const Submission *submission) {
    const StoredStudent *row = earlier_row(identities, submission);
    return row != NULL && has_work_of(submission, row);
}

/* ---- Signs that a row and a submission are one person's ---- */

/* Either of the two. */
typedef struct {
    const StoredStudent *row;
    Submission *submission;
    const char *participant, *account;
    const Member *listed; /* The one person whom a list names for it, or NULL. */
    NameKeys keys;
} Claimant;

static void claimant_free(Claimant *claimant) {
    name_keys_clear(&claimant->keys);
    g_free(claimant);
}

static Claimant *add_claimant(GPtrArray *list, const char *name, const char *participant,
                              const HandIn *hand_in) {
    return LIST_ADD(list, Claimant, .participant = participant, .account = hand_in->account,
                    .listed = hand_in->members->len == 1 ? hand_in->members->pdata[0] : NULL,
                    .keys = name_keys(name));
}

static bool are_equal(const char *a, const char *b) {
    return a != NULL && b != NULL && g_str_equal(a, b);
}

static bool are_unequal(const char *a, const char *b) {
    return a != NULL && b != NULL && !g_str_equal(a, b);
}

static bool are_others(const Claimant *old, const Claimant *new) {
    return are_unequal(old->participant, new->participant) ||
           are_unequal(old->account, new->account) ||
           (old->listed != NULL &&
            new->listed != NULL &&are_unequal(old->listed->number, new->listed->number) &&
            !are_equal(old->listed->email, new->listed->email));
}

static bool by_spelling(const Claimant *old, const Claimant *new) {
    return match_names(&old->keys, &new->keys) != NAMES_DIFFER ||
           match_names(&new->keys, &old->keys) != NAMES_DIFFER;
}

/* But for what tells namesakes apart: "Name (123)". */
static bool share_a_name(const char *a, const char *b) {
    g_autofree char *first = g_strchomp(g_strndup(a, strcspn(a, "(")));
    g_autofree char *second = g_strchomp(g_strndup(b, strcspn(b, "(")));
    return g_str_equal(first, second);
}

/* A platform's number tells namesakes apart, but proves nothing alone: it may be a group's. */
static bool by_platform(const Claimant *old, const Claimant *new) {
    return are_equal(old->account, new->account) ||
           (are_equal(old->participant, new->participant) &&
            (share_a_name(old->row->handed_as, new->submission->student) || by_spelling(old, new)));
}

static bool by_list(const Claimant *old, const Claimant *new) {
    return old->listed != NULL && new->listed != NULL &&
           (are_equal(old->listed->number, new->listed->number) ||
            are_equal(old->listed->email, new->listed->email));
}

static bool by_listed_name(const Claimant *old, const Claimant *new) {
    if (old->listed == NULL || new->listed == NULL) {
        return false;
    }
    g_auto(NameKeys) keys = name_keys(new->listed->name);
    return match_names(&old->keys, &keys) >= SAME_WORDS;
}

static bool by_download(const Claimant *old, const Claimant *new) {
    return g_str_equal(old->row->handed_as, new->submission->student);
}

static bool by_row(const Claimant *old, const Claimant *new) {
    return g_str_equal(old->row->name, new->submission->student);
}

/* An imported row has no account, and its name may be any end of one. */
static bool by_end_of_account(const Claimant *old, const Claimant *new) {
    return new->account != NULL &&g_str_has_suffix(new->account, old->row->name) &&
           has_work_of(new->submission, old->row);
}

/* ---- Pairing ---- */

typedef bool Resemblance(const Claimant *old, const Claimant *new);

/* The one on the other side whom a claimant fits, or NULL. */
static Claimant *only_match(const Claimant *claimant, const GPtrArray *others, Resemblance *fits) {
    Claimant *found = NULL;
    int count = 0;
    FOR_EACH (Claimant, other, others) {
        const Claimant *old = claimant->row != NULL ? claimant : other;
        const Claimant *new = claimant->row != NULL ? other : claimant;
        if (!are_others(old, new) && fits(old, new)) {
            found = other;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

/* The row keeps its way back to the platform. */
static void take_row(const Identities *identities, Submission *submission,
                     const StoredStudent *row) {
    g_hash_table_insert(identities->rows, submission, (void *)row);
    identities->is_taken[row->place] = true;
    if (submission->participant == NULL && submission->platform_prefix == NULL) {
        submission->participant = g_strdup(row->participant);
        submission->platform_prefix = g_strdup(row->platform_prefix);
    }
}

/* To replace work on the strength of a likeness is a guess. */
static void ask_if_same(const Claimant *old, const Claimant *new) {
    if (!old->row->hand_in->is_absent && !has_work_of(new->submission, old->row) &&
        match_names(&old->keys, &new->keys) != SAME_SPELLING) {
        add_message(new->submission->reviews, MSG_TAKEN_FOR, new->submission->student,
                    old->row->name);
    }
}

/* Returns how many of the rows, which are the absentees' or the others', are left over. */
static guint pair_rows(const Identities *identities, const GPtrArray *submissions,
                       bool were_absent) {
    static Resemblance *const SIGNS[] = {by_platform,    by_list,           by_download, by_row,
                                         by_listed_name, by_end_of_account, by_spelling};
    g_autoptr(GPtrArray) olds = LIST_OF(claimant_free);
    g_autoptr(GPtrArray) news = LIST_OF(claimant_free);
    FOR_EACH (const StoredStudent, row, identities->earlier->students) {
        if (row->hand_in->is_absent == were_absent) {
            add_claimant(olds, row->handed_as, row->participant, row->hand_in)->row = row;
        }
    }
    FOR_EACH (Submission, submission, submissions) {
        if (earlier_row(identities, submission) == NULL) {
            add_claimant(news, submission->student, submission->participant, submission->hand_in)
                ->submission = submission;
        }
    }
    for (size_t sign = 0; sign < G_N_ELEMENTS(SIGNS); sign++) {
        for (guint i = news->len; i-- > 0;) {
            const Claimant *new = news->pdata[i];
            Claimant *old = only_match(new, olds, SIGNS[sign]);
            if (old == NULL || only_match(old, news, SIGNS[sign]) == NULL) {
                continue;
            }
            if (SIGNS[sign] == by_spelling) {
                ask_if_same(old, new);
            }
            take_row(identities, new->submission, old->row);
            g_ptr_array_remove_fast(olds, old);
            g_ptr_array_remove_index_fast(news, i);
        }
    }
    return olds->len;
}

/* Blackboard's name for one student does not show where the assignment's ends; the class's do. */
static void complete_user(const StoredClass *earlier, Submission *submission) {
    const char *own = submission->hand_in->account;
    FOR_EACH (const StoredStudent, row, earlier->students) {
        const char *account = row->hand_in->account;
        if (own == NULL || account == NULL || !g_str_has_suffix(account, row->handed_as)) {
            continue;
        }
        const size_t length = strlen(account) - strlen(row->handed_as);
        if (strncmp(own, account, length) == 0 &&
            strlen(own + length) > strlen(submission->student)) {
            g_free(submission->student);
            submission->student = g_strdup(own + length);
        }
    }
}

guint recognise_newcomers(Identities *identities, const GPtrArray *newcomers) {
    FOR_EACH (Submission, submission, newcomers) {
        complete_user(identities->earlier, submission);
    }
    return pair_rows(identities, newcomers, false);
}

/* ---- The rest of the class ---- */

/* Without sources, it could not be read. With them, the grader failed, and will try again. */
static Submission *submission_of_result(const ExamResult *result, const char *name,
                                        const Exam *exam) {
    Submission *submission = submission_new(name, exam);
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

static bool restore(const Identities *identities, const StoredStudent *row, const Exam *exam,
                    GPtrArray *all, GError **error) {
    g_autoptr(ExamResult) result = stored_class_result(identities->earlier, row, NULL, error);
    if (result != NULL) {
        take_row(identities, list_add(all, submission_of_result(result, row->handed_as, exam)),
                 row);
    }
    return result != NULL;
}

bool keep_later_work(Identities *identities, GPtrArray *all, GPtrArray *notices, GError **error) {
    for (guint i = all->len; i-- > 0;) {
        const Submission *submission = all->pdata[i];
        const StoredStudent *row = earlier_row(identities, submission);
        g_autofree char *work = fingerprint_of_work(submission->files);
        if (row == NULL || g_str_equal(work, row->work) || !list_contains(row->replaced, work)) {
            continue;
        }
        if (!restore(identities, row, submission->exam, all, error)) {
            return false;
        }
        add_message(notices, MSG_LATER_WORK_STAYS, row->name);
        g_hash_table_remove(identities->rows, submission);
        g_ptr_array_remove_index_fast(all, i);
    }
    return true;
}

GStrv replaced_work(const Identities *identities, const Submission *submission, bool is_added) {
    const StoredStudent *row = earlier_row(identities, submission);
    g_autoptr(GStrvBuilder) works = g_strv_builder_new();
    if (row != NULL && row->replaced != NULL) {
        g_strv_builder_addv(works, (const char **)row->replaced);
    }
    if (row != NULL && is_added && !row->hand_in->is_absent && !has_work_of(submission, row)) {
        g_strv_builder_add(works, row->work);
    }
    return g_strv_builder_end(works);
}

bool restore_others(Identities *identities, const Exam *exam, GPtrArray *all, GError **error) {
    FOR_EACH (const StoredStudent, row, identities->earlier->students) {
        if (!row->hand_in->is_absent && !identities->is_taken[row->place] &&
            !restore(identities, row, exam, all, error)) {
            return false;
        }
    }
    return true;
}

const StoredStudent *first_left_over(const Identities *identities) {
    FOR_EACH (const StoredStudent, row, identities->earlier->students) {
        if (!row->hand_in->is_absent && !identities->is_taken[row->place]) {
            return row;
        }
    }
    return NULL;
}

/* ---- Names ---- */

static void note_return(const Submission *submission, const StoredStudent *row,
                        GPtrArray *notices) {
    if (!g_str_equal(submission->student, row->handed_as) &&
        !g_str_equal(submission->student, row->name)) {
        add_message(notices, MSG_STUDENT_RESPELLED, submission->student, row->name);
    }
    if (!row->hand_in->is_absent && !has_work_of(submission, row)) {
        add_message(notices, MSG_STUDENT_REPLACED, row->name);
    }
}

static char *free_name(const Submission *submission, GHashTable *taken) {
    const char *detail =
        submission->participant != NULL ? submission->participant : submission->hand_in->account;
    return g_hash_table_add(taken, g_strdup(submission->student))
               ? g_strdup(submission->student)
               : unique_name(submission->student, detail != NULL ? detail : "", taken);
}

void settle_names(Identities *identities, const GPtrArray *submissions, GPtrArray *notices) {
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    pair_rows(identities, submissions, true);
    FOR_EACH (const Submission, submission, submissions) {
        const StoredStudent *row = earlier_row(identities, submission);
        if (row != NULL) {
            g_hash_table_add(taken, g_strdup(row->name));
            note_return(submission, row, notices);
        }
    }
    FOR_EACH (Submission, submission, submissions) {
        const StoredStudent *row = earlier_row(identities, submission);
        g_hash_table_insert(identities->names, submission, submission->student);
        submission->student = row != NULL ? g_strdup(row->name) : free_name(submission, taken);
    }
}
