/* Who is who, from one run to the next. Decisions go by the name of a row, so a person keeps theirs
 * from absent to handed in, however a download or a list spells it.
 *
 * The lists here are of the Submissions of one exam. Call these in their order. */
#pragma once

#include "store/stored_class.h"

typedef struct Identities Identities;

/* `earlier` must outlive them. */
Identities *identities_new(const StoredClass *earlier);
void identities_free(Identities *identities);

/* Finds the rows of those who had handed in before. Returns how many such rows are left over. */
guint recognise_newcomers(Identities *identities, const GPtrArray *newcomers);

const StoredStudent *first_left_over(const Identities *identities); /* Or NULL. */

/* A download that is given again does not undo what was added since: each submission in `all` whose
 * place was taken so is freed, and gives way to the later one. */
bool keep_later_work(Identities *identities, GPtrArray *all, GPtrArray *notices, GError **error);

/* For --add: appends the submissions of those rows to `all`. */
bool restore_others(Identities *identities, const Exam *exam, GPtrArray *all, GError **error);

/* Once the class list has been called: finds the rows of those who were absent, and gives each
 * submission the name of its row. Adds a Message to `notices` for each that changes anything. */
void settle_names(Identities *identities, const GPtrArray *submissions, GPtrArray *notices);

/* The earlier row of a submission, or NULL; and what the download called it. */
const StoredStudent *earlier_row(const Identities *identities, const Submission *submission);
const char *handed_as(const Identities *identities, const Submission *submission);

/* Whether a submission holds just the files of its earlier row. */
bool is_unchanged(const Identities *identities, const Submission *submission);

/* What its row is to keep as `replaced`, for the caller to free. */
GStrv replaced_work(const Identities *identities, const Submission *submission, bool is_added);
