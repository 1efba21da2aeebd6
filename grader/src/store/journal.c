#include "store/journal.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "exam/overrides_sheet.h"
#include "store/student_files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#define ENDING ".jsonl"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Ends a line that a kill left unfinished, so that it is not taken for damage later. */
#define TORN " (cut short)"

/* ---- Reading ---- */

/* `is_whole` tells a line that is wrong from one that is cut short. */
static bool read_line(Ledger *ledger, const char *exam, const char *start, gsize size,
                      bool *is_whole, GError **error) {
    g_autofree char *line = g_memdup2(start, size + 1);
    for (gsize i = 0; i < size; i++) {
        line[i] = line[i] != '\0' ? line[i] : ' '; /* A power cut can leave zeros. */
    }
    line[size] = '\0';
    const bool is_torn = g_str_has_suffix(g_strchomp(line), TORN);
    line[strlen(line) - (is_torn ? strlen(TORN) : 0)] = '\0';
    g_autoptr(GError) cause = NULL;
    g_autoptr(Change) change = change_from_json(line, &cause);
    *is_whole = change != NULL || is_json(line);
    if (change == NULL) {
        return (is_torn && !*is_whole) || *line == '\0' ||
               set_error(error, "%s; take the file from its marker again, or delete the line",
                         cause->message);
    }
    if (!g_str_equal(change->exam, exam)) {
        return set_error(error, "this is a decision on %s, not on %s; move the file to that exam",
                         change->exam, exam);
    }
    ledger_add(ledger, g_steal_pointer(&change));
    return true;
}

bool read_journal(Ledger *ledger, const char *exam, const char *path, const GString *content,
                  GPtrArray *notices, GError **error) {
    gsize at = g_str_has_prefix(content->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (int number = 1; at < content->len; number++) {
        const char *start = content->str + at;
        const char *end = memchr(start, '\n', content->len - at);
        const gsize size = end != NULL ? (gsize)(end - start) : content->len - at;
        g_autoptr(GError) mistake = NULL;
        bool is_whole = false;
        if (!read_line(ledger, exam, start, size, &is_whole, &mistake) &&
            (end != NULL || is_whole)) {
            g_autofree char *shown = printable(mistake->message);
            return set_error(error, "%s:%d: %s", path, number, shown);
        }
        if (mistake != NULL) {
            add_message(notices, MSG_LINE_TORN, path);
        }
        at += size + 1;
    }
    return true;
}

static bool read_file(Ledger *ledger, const Exam *exam, const char *path, GPtrArray *notices,
                      GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &bytes, &size, error) &&
           read_journal(ledger, exam->name, path, &(GString){bytes, size, 0}, notices, error);
}

/* Editors and file managers leave files of their own, whose names start with . or ~. */
static bool read_files(Ledger *ledger, const Exam *exam, const char *folder, GPtrArray *notices,
                       GError **error) {
    if (is_folder(folder) && access(folder, R_OK | X_OK) != 0) {
        return set_system_error(error, "cannot read %s", folder);
    }
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *lower = g_ascii_strdown(name, -1);
        if (strchr(".~", *name) != NULL) {
            continue;
        }
        if (!g_str_has_suffix(lower, ENDING) || !is_file(path)) {
            add_message(notices, MSG_DECISIONS_UNREAD, path, folder);
        } else if (!read_file(ledger, exam, path, notices, error)) {
            return false;
        }
    }
    return true;
}

static void note_misplaced(const char *place, const char *folder, GPtrArray *notices) {
    g_auto(GStrv) names = list_folder(place);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(place, name);
        if (g_str_has_suffix(name, ENDING)) {
            add_message(notices, MSG_DECISIONS_UNREAD, path, folder);
        }
    }
}

/* A row does not say what it was written on. It is taken to be on the results that the teacher had
 * before them when it first appeared, and that is remembered. */
static void tie_rows(const Change *rows, const StoredClass *class, const StoredClass *seen,
                     Given *given) {
    GTree *tied = tree_by_name(g_free);
    FOR_EACH (Decision, row, rows->decisions) {
        if (row->student != NULL) {
            const char *known = g_tree_lookup(given->rows, row->id);
            const StoredStudent *student = stored_class_find(seen, row->student);
            student = student != NULL ? student : stored_class_find(class, row->student);
            row->work = g_strdup(known != NULL ? known : student->work);
            g_tree_insert(tied, g_strdup(row->id), g_strdup(row->work));
        }
    }
    g_tree_unref(given->rows);
    given->rows = tied;
}

/* Likewise, a row or a decision of format 1 is on its question as that was when it was first read.
 * A tie is the points, a space, and the identity if that is known. */
static void tie_to_rubric(Decision *decision, const Exam *exam, const Given *given, GTree *tied) {
    const Question *question =
        decision->question != NULL ? exam_question(exam, decision->question) : NULL;
    const char *known = g_tree_lookup(given->rubrics, decision->id);
    char *identity = NULL;
    if (decision->out_of > 0 || decision->identity != NULL || decision->withdraws ||
        (question == NULL && (decision->question != NULL || decision->amount == 0))) {
        return;
    }
    decision->out_of = known != NULL
                           ? g_ascii_strtod(known, &identity)
                           : round_points(question != NULL ? question->points : exam->out_of);
    decision->identity = g_strdup(identity != NULL && *identity == ' ' ? identity + 1
                                  : question != NULL                   ? question->identity
                                                                       : NULL);
    g_tree_insert(tied, g_strdup(decision->id),
                  g_strjoin(" ", format_points(decision->out_of).text, decision->identity, NULL));
}

static bool check_members(const Change *rows, const StoredClass *class, const char *path,
                          GError **error) {
    FOR_EACH (const Decision, row, rows->decisions) {
        if (row->student != NULL &&
            !g_str_equal(row->student, stored_class_find(class, row->student)->name) &&
            !suits_a_member(row, error)) {
            g_prefix_error(error, "%s:%d: ", path, row->row);
            return false;
        }
    }
    return true;
}

static gboolean add_name(void *name, void *student G_GNUC_UNUSED, void *names) {
    g_ptr_array_add(names, name);
    return FALSE;
}

static bool stands(const Ledger *ledger, const Decision *decision) {
    g_autoptr(GPtrArray) standing = ledger_standing(ledger, decision->student);
    return g_ptr_array_find(standing, decision, NULL);
}

static void note_unused(const Ledger *ledger, const Decision *decision, const StoredClass *class,
                        GPtrArray *notices) {
    const char *stranger =
        decision->student != NULL && stored_class_find(class, decision->student) == NULL
            ? decision->student
        : decision->question != NULL && exam_question(class->exam, decision->question) == NULL
            ? decision->question
            : NULL;
    if (stranger != NULL && stands(ledger, decision)) {
        add_message(notices, MSG_DECISIONS_UNUSED, stranger);
    }
    if (decision->row > 0 && !stands(ledger, decision)) {
        add_message(notices, MSG_ROW_REPLACED, decision->marker, DIGITS(decision->row));
    }
}

/* Pooling can put an old copy over a newer file, which nothing else would show. */
static void note_shrunk(const Ledger *ledger, Given *given, GPtrArray *notices) {
    GTree *counts = tree_by_name(g_free);
    FOR_EACH (const Change, change, ledger_changes(ledger)) {
        if (change->time != NULL) {
            char *key = short_digest(TEXTS(change->marker));
            const char *so_far = g_tree_lookup(counts, key);
            const long count = 1 + (so_far != NULL ? strtol(so_far, NULL, 10) : 0);
            g_tree_insert(
                counts, key,
                g_strdelimit(g_strdup_printf("%ld %s", count, change->marker), "\r\n", ' '));
        }
    }
    FOR_EACH_FILE (node, given->counts) {
        const char *now = g_tree_lookup(counts, g_tree_node_key(node));
        char *marker = NULL;
        const long had = strtol(g_tree_node_value(node), &marker, 10);
        const long has = now != NULL ? strtol(now, NULL, 10) : 0;
        if (has < had) {
            add_message(notices, MSG_CHANGES_GONE, marker + strspn(marker, " "), DIGITS(had),
                        DIGITS(has));
        }
    }
    g_tree_unref(given->counts);
    given->counts = counts;
}

Ledger *read_decisions(const StoredClass *class, const StoredClass *seen, Given *given,
                       GPtrArray *notices, GError **error) {
    g_autofree char *folder = join_path(class->folder, DECISIONS_FOLDER);
    g_autofree char *sheet = join_path(class->folder, OVERRIDES_FILE);
    g_autofree char *beside = join_path(class->results_folder, DECISIONS_FOLDER);
    g_autoptr(GPtrArray) people = g_ptr_array_new();
    g_tree_foreach(class->people, add_name, people);
    g_autoptr(Change) rows = overrides_load(sheet, class->exam, people, notices, error);
    if (rows == NULL || !check_members(rows, class, sheet, error)) {
        return NULL;
    }
    tie_rows(rows, class, seen, given);
    g_autoptr(Ledger) ledger = ledger_new();
    ledger_add(ledger, g_steal_pointer(&rows));
    if (!read_files(ledger, class->exam, folder, notices, error)) {
        return NULL;
    }
    note_shrunk(ledger, given, notices);
    FOR_EACH_TEXT (place, TEXTS(class->folder, class->results_folder, beside)) {
        note_misplaced(place, folder, notices);
    }
    GTree *tied = tree_by_name(g_free);
    FOR_EACH (const Change, change, ledger_changes(ledger)) {
        FOR_EACH (Decision, decision, change->decisions) {
            tie_to_rubric(decision, class->exam, given, tied);
            note_unused(ledger, decision, class, notices);
        }
    }
    g_tree_unref(given->rubrics);
    given->rubrics = tied;
    return g_steal_pointer(&ledger);
}

char *decisions_stamp(const char *exam_folder) {
    g_autofree char *folder = join_path(exam_folder, DECISIONS_FOLDER);
    g_autofree char *sheet = join_path(exam_folder, OVERRIDES_FILE);
    g_auto(GStrv) names = list_folder(folder);
    GString *stamp = g_string_new(NULL);
    append_stamp(stamp, sheet);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        append_stamp(stamp, path);
    }
    return g_string_free(stamp, FALSE);
}

/* ---- Writing ---- */

/* A new file is on the disk only once its folder is. */
static bool sync_folder(const char *path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return folder >= 0;
}

/* What fails is taken back, so that a change that was refused never comes into force later. */
static bool append_line(int file, const char *json) {
    const off_t size = flock(file, LOCK_EX) == 0 ? lseek(file, 0, SEEK_END) : -1;
    char last = '\n';
    if (size < 0 || (size > 0 && pread(file, &last, 1, size - 1) != 1)) {
        return false;
    }
    if (dprintf(file, "%s%s\n", last != '\n' ? TORN "\n" : "", json) > 0 && fdatasync(file) == 0) {
        return true;
    }
    const int cause = errno;
    if (ftruncate(file, size) == 0) {
        errno = cause;
    }
    return false;
}

bool append_change(const char *exam_folder, const Change *change, GError **error) {
    g_autofree char *folder = join_path(exam_folder, DECISIONS_FOLDER);
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree char *stem = claim_stem(taken, change->marker);
    g_autofree char *path = g_strconcat(folder, "/", stem, ENDING, NULL);
    g_autofree char *json = change_to_json(change);
    const bool is_new = !is_file(path);
    if (!make_folder(folder, error)) {
        return false;
    }
    const int file = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    const bool is_saved =
        (file >= 0 && (!is_new || (sync_folder(folder) && sync_folder(exam_folder))) &&
         append_line(file, json)) ||
        set_system_error(error, "the change was not saved: cannot write %s", path);
    if (file >= 0) {
        close(file);
    }
    return is_saved;
}
