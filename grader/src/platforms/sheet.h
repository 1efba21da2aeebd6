/* Which column of a platform's sheet holds what. Where that is in doubt, the teacher is asked. */
#pragma once

#include "base/csv.h"
#include "intake/pairing.h"

/* Each is -1 if there is none. Canvas has only the identifier and the grade: the name comes before
 * the identifier, in one or two columns. */
typedef struct {
    int identifier, name, grade, maximum, feedback;
} Columns;

typedef struct {
    char *path;
    Csv *csv;           /* Its rows are the participants'. */
    GPtrArray *heading; /* CsvRow: the others. */
    const CsvRow *header;
    const CsvRow *maxima; /* Canvas's "Points Possible", or NULL. */
    bool is_canvas;
    Columns columns;
} Sheet;

/* Fails if the text is neither platform's. Clear the sheet in either case. */
bool sheet_read(Sheet *sheet, const char *path, const char *text, GError **error);
void sheet_clear(Sheet *sheet);

/* Sets the columns, with the grade in the one so titled. `title` may be NULL. */
bool sheet_find_grade(Sheet *sheet, const char *title, GError **error);

/* What a row's grade is out of, or 0. */
double sheet_maximum(const Sheet *sheet, const CsvRow *row);

/* How many columns, from the left, tell who a participant is. */
int sheet_personal_columns(const Sheet *sheet);

/* How many of a column's cells match a pattern. */
guint count_cells(const Csv *csv, int column, const char *pattern);

/* ---- Participants ----
 *
 * What the rows of a platform's sheet say of people: who they are, and when they handed in. */

/* A new list with a Person for each row. The `entries` that they will be paired with show which
 * column holds the groups, in a language whose titles we do not know. */
GPtrArray *list_participants(const Sheet *sheet, const GPtrArray *entries);

/* Canvas lists the account with which a teacher tries the course. */
bool is_test_student(const Person *participant);
