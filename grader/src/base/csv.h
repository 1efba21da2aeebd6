/* CSV as spreadsheets save it, and as they can open it safely. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *text;       /* Without its quotes, and tidied. */
    gsize start, end; /* Where it lies in the text, quotes included. */
} CsvCell;

typedef struct {
    GArray *cells; /* CsvCell; never empty. */
    int line;
} CsvRow;

typedef struct {
    GPtrArray *rows; /* CsvRow; blank rows are left out. */
    char separator;
    int open_quote; /* The first line on which a quote is opened and not closed, or 0. */
} Csv;

/* Reads a text in UTF-8, from the first row that `is_first` accepts: what lies above
 * is a title. The separator is the one that makes such a row. NULL if there is none. */
Csv *csv_parse(const char *text, bool (*is_first)(const CsvRow *row, const void *context),
               const void *context);
void csv_free(Csv *csv);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Csv, csv_free)

/* The text of a cell, or "" if the row has no such column. */
const char *csv_text(const CsvRow *row, int column);

/* A cell as titles are compared: its letters, digits and signs of arithmetic, in lower case and
 * without accents. "Prénom usuel" is prenomusuel. The caller frees it. */
char *csv_title(const CsvRow *row, int column);

/* The first column that has the first of these titles that any has; or -1. */
int csv_column(const CsvRow *row, const char *const *titles);

/* Fails, naming the line, if a quote is left open. */
bool csv_check_quotes(const Csv *csv, const char *path, GError **error);

/* Appends one cell as it is, in quotes if it needs them. */
void csv_append(GString *out, const char *text, char separator);

/* Appends untrusted text as one cell, on one line, that no spreadsheet takes for a formula. */
void csv_append_text(GString *out, const char *text, char separator);
