/* A platform's sheet of grades, filled in: Moodle's grading worksheet, or a Canvas gradebook. One
 * worksheet serves all the exams of a class. sheet.h tells which cells to fill in and
 * whose row each is. */
#pragma once

#include "intake/pairing.h"
#include "model/result.h"

typedef struct Worksheet Worksheet;

/* Reads a worksheet, in any language. NULL if it is not one. */
Worksheet *worksheet_load(const char *path, GError **error);
void worksheet_free(Worksheet *worksheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worksheet, worksheet_free)

/* Settles where the grades go: in the column so titled, or for NULL in the only one that it can be.
 * It must succeed before the sheet is filled in. */
bool worksheet_choose_column(Worksheet *worksheet, const char *title, GError **error);

/* A new list with a Person for each row, to be paired with `entries`. NULL if the sheet has no
 * grades that show it to be a platform's. */
GPtrArray *worksheet_people(const Worksheet *worksheet, const GPtrArray *entries);

Numbering worksheet_numbering(const Worksheet *worksheet);

void worksheet_add(Worksheet *worksheet, const ExamResult *result);

/* Call it once all are added, which it then forgets. Returns the filled copy, for the caller to
 * free and to write at `path`. Appends to `summary` where that is, and whose grade it lacks. */
GString *worksheet_fill(Worksheet *worksheet, const char *path, GString *summary);

/* ---- Attendance ----
 *
 * What the platform's files and the class list add to a download: who is who, who shares a mark,
 * who is absent, and when each handed in. It all goes in each submission's HandIn. */

/* `worksheet` and `class_list`, a path, may each be NULL. Absentees join `submissions`. It may be
 * called again on a class that it has seen. */
bool take_attendance(GPtrArray *submissions, const Worksheet *worksheet, const char *class_list,
                     GPtrArray *notices, GError **error);
