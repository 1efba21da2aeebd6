#include "store/marked_class.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "store/deciding.h"
#include "store/importer.h"
#include "store/journal.h"
#include "store/records.h"
#include "store/republisher.h"

enum { LONGEST_NAME = 80 };

struct MarkedClass {
    StoredClass *stored;
    char *marker;
    Ledger *ledger;
    Outlines *outlines;
    char *stamp; /* Of the files that all this was read from. */
    GPtrArray *notices;
    Republisher *republisher;
};

static bool is_a_name(const char *marker, GError **error) {
    bool is_plain = g_utf8_validate(marker, -1, NULL) && *marker != '\0';
    for (const char *cursor = marker; is_plain && *cursor != '\0';
         cursor = g_utf8_next_char(cursor)) {
        is_plain = !g_unichar_iscntrl(g_utf8_get_char(cursor));
    }
    return (is_plain && g_utf8_strlen(marker, -1) <= LONGEST_NAME &&
            !g_str_equal(marker, OVERRIDES_FILE)) ||
           set_error(error, "a marker needs a name of their own, of 1 to %d characters on one line",
                     LONGEST_NAME);
}

static char *stamp_of(const char *exam_folder) {
    g_autofree char *decisions = decisions_stamp(exam_folder);
    g_autofree char *path = stored_class_path(exam_folder);
    GString *stamp = g_string_new(decisions);
    append_stamp(stamp, path);
    return g_string_free(stamp, FALSE);
}

static bool read_class(MarkedClass *class, const char *results_folder, const char *exam,
                       GError **error) {
    g_autofree char *folder = join_path(results_folder, exam);
    const bool imports = needs_import(results_folder, exam);
    g_autoptr(Records) lock = imports ? records_open(results_folder, NULL, error) : NULL;
    class->stamp = imports ? NULL : stamp_of(folder);
    class->stored =
        !imports || lock != NULL ? open_stored_class(results_folder, exam, NULL, error) : NULL;
    if (class->stored == NULL) {
        return false;
    }
    class->stamp = imports ? stamp_of(folder) : class->stamp;
    if (class->stored->students->len > 0) {
        g_autoptr(Given) given = given_read(folder);
        class->ledger = read_decisions(class->stored, class->stored, given, class->notices, error);
        class->outlines =
            class->ledger != NULL ? outlines_new(class->stored, class->ledger, error) : NULL;
        if (class->outlines == NULL) {
            return false;
        }
    }
    return class->stored->digest != NULL ||
           set_error(error, "%s holds no finished results: run `examiner grade` first", folder);
}

MarkedClass *marked_class_open(const char *results_folder, const char *exam, const char *marker,
                               GError **error) {
    g_autoptr(MarkedClass) class = g_new0(MarkedClass, 1);
    class->marker = g_strstrip(g_strdup(marker));
    class->notices = messages_new();
    if (!is_a_name(class->marker, error) || !read_class(class, results_folder, exam, error)) {
        return NULL;
    }
    if (outlines_hide_all(class->outlines)) {
        add_message(class->notices, MSG_HIDDEN_UNKNOWN, exam);
    }
    class->republisher = republisher_new(class->stored);
    republisher_ask(class->republisher);
    return g_steal_pointer(&class);
}

void marked_class_close(MarkedClass *class) {
    g_clear_pointer(&class->republisher, republisher_free);
    g_clear_pointer(&class->outlines, outlines_free);
    g_clear_pointer(&class->stored, stored_class_free);
    g_clear_pointer(&class->ledger, ledger_free);
    g_ptr_array_unref(class->notices);
    g_free(class->marker);
    g_free(class->stamp);
    g_free(class);
}

/* ---- Reading ---- */

const Exam *marked_class_exam(const MarkedClass *class) {
    return class->stored->exam;
}

guint marked_class_size(const MarkedClass *class) {
    return class->stored->students->len;
}

int marked_class_find(const MarkedClass *class, const char *student) {
    const StoredStudent *found = stored_class_find(class->stored, student);
    return found != NULL ? (int)found->place : -1;
}

int marked_class_alias(const MarkedClass *class, guint student) {
    return ((const StoredStudent *)class->stored->students->pdata[student])->alias;
}

ExamResult *marked_class_result(const MarkedClass *class, guint student, GError **error) {
    return stored_class_result(class->stored, class->stored->students->pdata[student],
                               class->ledger, error);
}

const ExamResult *marked_class_outline(const MarkedClass *class, guint student) {
    return outline_at(class->outlines, student);
}

const Ledger *marked_class_ledger(const MarkedClass *class) {
    return class->ledger;
}

const GPtrArray *marked_class_notices(const MarkedClass *class) {
    republisher_take_notices(class->republisher, class->notices);
    return class->notices;
}

/* ---- Changing ---- */

static Change *start_change(const MarkedClass *class, const char *id) {
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *random = g_uuid_string_random();
    Change *change = change_new();
    change->exam = g_strdup(class->stored->exam->name);
    change->marker = g_strdup(class->marker);
    change->time = g_date_time_format(now, "%FT%T.%fZ");
    change->id = id != NULL ? g_strdup(id) : short_digest(TEXTS(change->time, random));
    return change;
}

/* Takes over a line for the marker's file. Returns the change that it makes, undoes or redoes. */
static const Change *commit(MarkedClass *class, Change *line, GError **error) {
    const char *folder = class->stored->folder;
    g_autofree char *before = stamp_of(folder);
    g_autofree char *id = g_strdup(line->id);
    if (!append_change(folder, line, error)) {
        change_free(line);
        return NULL;
    }
    if (g_str_equal(before, class->stamp)) {
        g_free(class->stamp);
        class->stamp = stamp_of(folder);
    }
    ledger_add(class->ledger, line);
    const Change *change = ledger_change(class->ledger, id);
    outlines_follow(class->outlines, change);
    republisher_ask(class->republisher);
    return change;
}

const Change *marked_class_decide(MarkedClass *class, const GPtrArray *decisions, GError **error) {
    g_autoptr(Change) change = start_change(class, NULL);
    return fill_change(change, class->outlines, decisions, error)
               ? commit(class, g_steal_pointer(&change), error)
               : NULL;
}

/* The marker's last change that stands, or the last that they undid after making that one. */
static const Change *latest(const MarkedClass *class, bool is_undone) {
    const Change *standing = NULL;
    const Change *undone = NULL;
    FOR_EACH (const Change, change, ledger_changes(class->ledger)) {
        if (!change_is_undone(change)) {
            standing = g_str_equal(change->marker, class->marker) ? change : standing;
        } else if (g_strcmp0(change->turned_by, class->marker) == 0 &&
                   (undone == NULL || strcmp(change->turned_at, undone->turned_at) > 0)) {
            undone = change;
        }
    }
    if (!is_undone) {
        return standing;
    }
    return undone != NULL && (standing == NULL || strcmp(undone->turned_at, standing->time) > 0)
               ? undone
               : NULL;
}

static const Change *turn(MarkedClass *class, const char *id, bool is_undone, GError **error) {
    const Change *change = id != NULL ? ledger_change(class->ledger, id) : latest(class, is_undone);
    if (change == NULL || change_is_undone(change) != is_undone) {
        set_error(error, "there is nothing to %s", is_undone ? "redo" : "undo");
        return NULL;
    }
    if (change->time == NULL) {
        set_error(error,
                  OVERRIDES_FILE " is never written: delete the row, or decide its matter here");
        return NULL;
    }
    if (ledger_has_moved_on(class->ledger, change)) {
        set_error(error, "its matter has been decided again since: undo that first");
        return NULL;
    }
    Change *line = start_change(class, change->id);
    line->turn = change->turn + 1;
    return commit(class, line, error);
}

const Change *marked_class_undo(MarkedClass *class, const char *id, GError **error) {
    return turn(class, id, false, error);
}

const Change *marked_class_redo(MarkedClass *class, const char *id, GError **error) {
    return turn(class, id, true, error);
}

/* ---- The files ---- */

bool marked_class_is_writing(MarkedClass *class, GError **error) {
    return republisher_is_busy(class->republisher, false, error);
}

bool marked_class_flush(MarkedClass *class, GError **error) {
    GError *failure = NULL;
    republisher_ask(class->republisher);
    republisher_is_busy(class->republisher, true, &failure);
    if (failure != NULL) {
        g_propagate_error(error, failure);
    }
    return failure == NULL;
}

bool marked_class_is_outdated(const MarkedClass *class) {
    g_autofree char *stamp = stamp_of(class->stored->folder);
    return !g_str_equal(stamp, class->stamp);
}
