/* Marks a class, keeping each record in the results folder as soon as it is known. A later run, or
 * the next after an interruption, marks only what has no record yet. */
#pragma once

#include "marking/marking.h"

typedef struct Records Records;

/* Creates the folder and holds its lock until records_close. If another run holds it, calls
 * `on_wait` and waits. The desk, which marks nothing and waits in silence, gives NULL. */
Records *records_open(const char *results_folder, void (*on_wait)(void), GError **error);
void records_close(Records *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Records, records_close)

/* Where they lie, for the grader to keep its runs beside them. */
const char *records_folder(const Records *records);

typedef struct {
    int workers;
    bool force; /* Mark even what has a record. */
    void (*on_progress)(int done, int total);
} ClassOptions;

/* Returns how many submissions had to be marked, or -1 if the run cannot go on. The grader's fault
 * with one submission is not such a failure: records_get reports it. */
int mark_class(Records *records, const Grader *grader, const GPtrArray *submissions,
               ClassOptions options, GError **error);

/* NULL, with the cause, if the submission has no mark. */
Record *records_get(const Records *records, const Submission *submission, GError **error);
