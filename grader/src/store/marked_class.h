/* One exam's folder of results, open for marking by hand. It needs nothing but that folder: the
 * store holds what the tests gave, and decisions are applied to that afresh.
 *
 * A change is on disk when its call returns. The feedback, the sheets and the pages follow behind
 * it, on a thread of their own; call everything here from one thread at a time. Any number of
 * desks, and `examiner grade`, may work on one folder at once. */
#pragma once

#include "model/exam.h"
#include "model/ledger.h"
#include "model/result.h"

typedef struct MarkedClass MarkedClass;

/* Opens <results_folder>/<exam> for this marker, and brings its files up to date. */
MarkedClass *marked_class_open(const char *results_folder, const char *exam, const char *marker,
                               GError **error);

/* Waits until the files are up to date. */
void marked_class_close(MarkedClass *class);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MarkedClass, marked_class_close)

/* The rubric that gave the marks. */
const Exam *marked_class_exam(const MarkedClass *class);

/* Students are numbered from 0, in the order of their names. */
guint marked_class_size(const MarkedClass *class);
int marked_class_find(const MarkedClass *class, const char *student); /* Or -1. */
int marked_class_alias(const MarkedClass *class, guint student);      /* While names are hidden. */

/* A student's current result, read from the store, for the caller to free. */
ExamResult *marked_class_result(const MarkedClass *class, guint student, GError **error);

/* The same from memory, without its outcomes, findings and the text of its sources: some
 * microseconds. It belongs to the class, and holds until the next change. */
const ExamResult *marked_class_outline(const MarkedClass *class, guint student);

/* For the history (ledger_changes), the reusable comments (ledger_wordings) and the policies
 * (ledger_standing). The rows of overrides.csv are one change, by OVERRIDES_FILE. */
const Ledger *marked_class_ledger(const MarkedClass *class);

/* Message: what the teacher should know of the folder, such as decisions on an unknown student. */
const GPtrArray *marked_class_notices(const MarkedClass *class);

/* Checks a list of Decisions, which may be literals, and records them as one change: all or none.
 * Deciding a matter again changes one's mind, settles a disagreement, or renews a stale decision.
 * The change belongs to the class. NULL, with a sentence for the marker, if it is refused. */
const Change *marked_class_decide(MarkedClass *class, const GPtrArray *decisions, GError **error);

/* Undoes or redoes the change with this id, whoever made it. With NULL: this marker's last that
 * stands, or the first of those that they have undone since. Returns it; or NULL, as where that
 * would do nothing. */
const Change *marked_class_undo(MarkedClass *class, const char *id, GError **error);
const Change *marked_class_redo(MarkedClass *class, const char *id, GError **error);

/* Whether the files are still being brought up to date. If the last attempt failed, it sets
 * `error`; the next change or marked_class_flush tries again. */
bool marked_class_is_writing(MarkedClass *class, GError **error);

/* Waits until the files are up to date. */
bool marked_class_flush(MarkedClass *class, GError **error);

/* Whether someone else has changed what it was opened on: a run of `grade`, overrides.csv, or a
 * marker's file. It costs a few calls of stat. If so, open the class again and close this one. */
bool marked_class_is_outdated(const MarkedClass *class);
