#include "intake/intake.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "intake/roster.h"

/* ---- Who is in the download ---- */

static bool find_students(Roster *roster, PathNode *root, const char *path, Layout layout,
                          GPtrArray *notices, GError **error) {
    const bool is_one_file = root->kind != FILE_ARCHIVE && root->kind != FILE_OTHER;
    if (layout == LAYOUT_STUDENT || is_one_file) {
        roster_add_student(roster, root);
        return true;
    }
    if (!list_download(root, path, roster->wanted, error)) {
        return false;
    }
    if (!is_class(root) && layout == LAYOUT_BY_RULE) {
        if (root->shape == SHAPE_UNSURE) {
            return set_error(error,
                             "could be a class, or one student's work: add --class or --student");
        }
        roster_add_student(roster, root);
        if (has_several_entries(root)) {
            add_message(notices, MSG_READ_AS_STUDENT, root->name);
        }
        return true;
    }
    roster_add_class(roster, root, !is_class(root));
    /* Two or three folders in a wrapper could be one student's tries. */
    const bool is_plain =
        root->shape == SHAPE_PLATFORM || (root->shape == SHAPE_CLASS && root->parts == 0 &&
                                          (root->wrapped == NULL || roster->students->len > 3));
    if (layout == LAYOUT_BY_RULE && !is_plain && roster->students->len > 1) {
        add_message(notices, MSG_READ_AS_CLASS, root->name);
    }
    return true;
}

/* ---- A row for each of them ---- */

/* The exam that most students' files show, the first of them on a tie; NULL if none does. */
static const Exam *majority_exam(const Roster *roster) {
    const GPtrArray *exams = roster->wanted->exams;
    g_autofree guint *votes = g_new0(guint, exams->len);
    FOR_EACH (const Submitter, student, roster->students) {
        guint index = 0;
        if (g_ptr_array_find((GPtrArray *)exams, exam_shown(student->bundle), &index)) {
            votes[index]++;
        }
    }
    guint most = 0;
    for (guint i = 0; i < exams->len; i++) {
        most = votes[i] > votes[most] ? i : most;
    }
    return votes[most] > 0 ? exams->pdata[most] : NULL;
}

static bool has_text(const Submission *submission, const char *text) {
    FOR_EACH (const SourceFile, file, submission->files) {
        if (same_text(file->text, text)) {
            return true;
        }
    }
    return false;
}

/* Sources that the student wrote and that are not marked, not even as another copy. */
static void list_passed_over(Roster *roster, const Submitter *student, const Submission *own) {
    FOR_EACH (const Found, file, student->bundle->files) {
        const KnownFile *known =
            file->known != NULL ? file->known : find_known(roster->wanted->given, NULL, file->name);
        if (file->text != NULL && own->refusal == NULL && file->place != PLACE_BUILD &&
            (known != NULL ? is_edited(known, file->text) : file->name->kind == FILE_CODE) &&
            !has_text(own, file->text)) {
            g_autofree char *path = join_path(student->name, file->path);
            roster_list(roster, MSG_PASSED_OVER, path);
        }
    }
}

static Submission *submission_of(Roster *roster, const Submitter *student, const Exam *majority) {
    const PathNode *entry = student->entry;
    Submission *submission = enrol(student->name, student->bundle, majority);
    if (entry->platform != NULL) {
        submission->participant = g_strdup(entry->platform->participant);
        submission->platform_prefix = g_strdup(entry->platform->prefix);
        submission->hand_in->time = g_strdup(student->time);
        if (entry->platform->platform == PLATFORM_BLACKBOARD) {
            submission->hand_in->account = g_strdup(entry->platform->student);
        }
        if (entry->platform->platform == PLATFORM_CANVAS) {
            submission->hand_in->timing = student->is_late ? TIMING_LATE : TIMING_ON_TIME;
        }
    }
    if (student->may_be_several && submission->refusal == NULL) {
        add_message(submission->reviews, MSG_MAY_BE_SEVERAL, entry->name);
    }
    list_passed_over(roster, student, submission);
    return submission;
}

static bool same_files(const GPtrArray *a, const GPtrArray *b) {
    bool are_same = a->len == b->len;
    for (guint i = 0; are_same && i < a->len; i++) {
        const SourceFile *first = a->pdata[i];
        const SourceFile *second = b->pdata[i];
        are_same = g_str_equal(first->name, second->name) && g_str_equal(first->text, second->text);
    }
    return are_same;
}

static bool is_void(const Submission *submission) {
    return submission->files->len == 0 && submission->refusal == NULL;
}

static bool has_name(const GPtrArray *students, guint index, const char *name) {
    return index < students->len && g_str_equal(((Submitter *)students->pdata[index])->name, name);
}

/* Whether two entries of one folder read the same, although their bytes differ. */
static bool is_respelling(const PathNode *a, const PathNode *b) {
    return a->parent == b->parent && g_str_equal(a->name, b->name);
}

static bool lies_in_inner_archive(const PathNode *entry) {
    return entry->parent != NULL && entry->parent->parent != NULL &&
           (entry->parent->kind == FILE_ARCHIVE || lies_in_inner_archive(entry->parent));
}

/* Whether `copy` adds nothing to an earlier namesake: it is a paper beside the work, or one of the
 * two was unpacked from the other. */
static bool is_duplicate(const Submitter *copy, const Submitter *first) {
    const PathNode *entry = copy->entry;
    const Submission *own = copy->submission;
    if (g_strcmp0(own->participant, first->submission->participant) != 0 ||
        is_respelling(entry, first->entry)) {
        return false;
    }
    const bool is_same = own->refusal == NULL && first->submission->refusal == NULL &&
                         same_files(own->files, first->submission->files);
    if (entry->parent == first->entry->parent && entry->kind != FILE_OTHER) {
        return is_same || (entry->kind == FILE_DOCUMENT && is_void(own));
    }
    return is_same && lies_in_inner_archive(entry) != lies_in_inner_archive(first->entry);
}

/* `rows` are the students so far, in order of name. A loose text with no answer is a note. */
static bool deserves_row(Roster *roster, const Submitter *student, const GPtrArray *rows) {
    const PathNode *entry = student->entry;
    if (entry->kind == FILE_TEXT && entry->parent != NULL && entry->platform == NULL &&
        is_void(student->submission)) {
        roster_list(roster, MSG_STRAYS, entry->path);
        return false;
    }
    for (guint i = rows->len; i-- > 0 && has_name(rows, i, student->name);) {
        if (is_duplicate(student, rows->pdata[i])) {
            roster_list(roster, MSG_DUPLICATES, entry->path);
            return false;
        }
    }
    return true;
}

static void rename_student(Submission *submission, const char *name, const char *detail) {
    g_autofree char *flat = g_strdelimit(readable_name(detail), "/", ' ');
    g_free(submission->student);
    submission->student = g_strdup_printf("%s (%s)", name, flat);
}

/* `first` is the first of the students who share a name, and may be `student`. */
static void tell_apart(const Submitter *student, const Submitter *first) {
    Submission *own = student->submission;
    g_autofree char *path = readable_name(student->entry->path);
    if (own->participant != NULL) {
        rename_student(own, student->name, own->participant);
    }
    if (student == first ||
        (own->participant && g_strcmp0(own->participant, first->submission->participant) != 0)) {
        return;
    }
    if (is_respelling(student->entry, first->entry)) {
        rename_student(own, student->name, "other spelling");
        add_message(own->reviews, MSG_NAME_RESPELLED, path);
        add_message(first->submission->reviews, MSG_NAME_RESPELLED, path);
    } else {
        rename_student(own, student->name, path);
        add_message(own->reviews, MSG_NAME_TAKEN, student->name);
        add_message(first->submission->reviews, MSG_NAME_SHARED, path);
    }
}

/* Of one name: folders come before files, papers last, and composed accents first. */
static int compare_students(const void *first, const void *second) {
    const Submitter *a = *(const Submitter *const *)first;
    const Submitter *b = *(const Submitter *const *)second;
    const int by_name = strcmp(a->name, b->name);
    const int by_use = (a->entry->kind == FILE_DOCUMENT) - (b->entry->kind == FILE_DOCUMENT);
    const int by_path = strcmp(a->entry->path, b->entry->path);
    if (by_name != 0 || by_use != 0) {
        return by_name != 0 ? by_name : by_use;
    }
    return is_respelling(a->entry, b->entry) ? -by_path : by_path;
}

int compare_submissions(const void *a, const void *b) {
    return strcmp((*(const Submission *const *)a)->student,
                  (*(const Submission *const *)b)->student);
}

static void give_unique_names(Roster *roster, const GPtrArray *rows) {
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    const Submitter *first = NULL;
    FOR_EACH (const Submitter, student, rows) {
        Submission *own = student->submission;
        first = first != NULL && g_str_equal(first->name, student->name) ? first : student;
        if (first != student || has_name(rows, student_index + 1, student->name)) {
            tell_apart(student, first);
        }
        /* A name that was made up to tell two students apart may itself be taken. */
        g_autofree char *name = g_strdup(own->student);
        for (int number = 2; g_hash_table_contains(taken, own->student); number++) {
            rename_student(own, name, DIGITS(number));
        }
        g_hash_table_add(taken, own->student);
        if (!g_str_equal(own->student, student->name)) {
            roster_list(roster, MSG_NAMESAKES, own->student);
        }
    }
}

/* Each bundle is freed on the way, so that the class is never in memory twice. */
static GPtrArray *make_rows(Roster *roster) {
    g_ptr_array_sort(roster->students, compare_students);
    FOR_EACH (Submitter, student, roster->students) {
        bundle_finish(student->bundle);
    }
    const Exam *majority = majority_exam(roster);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    GPtrArray *submissions = LIST_OF(submission_free);
    FOR_EACH (Submitter, student, roster->students) {
        student->submission = submission_of(roster, student, majority);
        g_clear_pointer(&student->bundle, bundle_free);
        if (deserves_row(roster, student, rows)) {
            g_ptr_array_add(rows, student);
            g_ptr_array_add(submissions, student->submission);
        } else {
            g_clear_pointer(&student->submission, submission_free);
        }
    }
    give_unique_names(roster, rows);
    g_ptr_array_sort(submissions, compare_submissions);
    return submissions;
}

GPtrArray *intake_class(const char *path, Layout layout, const GPtrArray *exams, GPtrArray *notices,
                        GError **error) {
    if (exams->len == 0) {
        set_error(error, "there is no exam to mark %s against", path);
        return NULL;
    }
    g_autoptr(GPtrArray) said = notices != NULL ? g_ptr_array_ref(notices) : messages_new();
    g_autoptr(Wanted) wanted = wanted_new(exams);
    g_autoptr(PathNode) root = root_new(path, wanted);
    g_autoptr(Roster) roster = roster_new(wanted);
    if (!find_students(roster, root, path, layout, said, error) ||
        !roster_gather(roster, path, error)) {
        g_prefix_error(error, "%s ", path);
        return NULL;
    }
    g_autoptr(GPtrArray) submissions = make_rows(roster);
    roster_report(roster, said);
    if (submissions->len == 0) {
        g_autofree char *why = messages_text(said, " ");
        set_error(error,
                  "%s holds no submission: it needs a folder or an archive for each student%s%s",
                  path, said->len > 0 ? ". " : "", why);
        return NULL;
    }
    return g_steal_pointer(&submissions);
}

Submission *intake_student(const char *path, const GPtrArray *exams, GError **error) {
    g_autoptr(GPtrArray) submissions = intake_class(path, LAYOUT_STUDENT, exams, NULL, error);
    return submissions != NULL ? g_ptr_array_steal_index(submissions, 0) : NULL;
}
