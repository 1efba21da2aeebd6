/* What `grade` was given, kept in the class's store for later runs and for the desk: copies of the
 * worksheet and the class list, and a few facts in state.ini. Only a run that holds the lock of the
 * results writes there. Returned strings belong to the caller. */
#pragma once

#include "model/submission.h"

#define GIVEN_WORKSHEET "worksheet.csv"
#define GIVEN_CLASS_LIST "class-list.csv"
#define GIVEN_STATE "state.ini"

typedef struct {
    char *folder;
    char *column;    /* Of the worksheet, as --column named it; or NULL. */
    GStrv exams;     /* All that the class took: if several, they share a worksheet. */
    char *published; /* The digest of the class and the decisions that the files show, or NULL. */
    GTree *rows;     /* From the id of each row of overrides.csv to the work that it was for. */
    GTree *rubrics;  /* From that of a decision that does not say so, to what its question was. */
    GTree *timed;    /* A set: the submissions that were there when the worksheet was given. */
    GTree *counts; /* For each marker: how many changes their file had, a space, and their name. */
} Given;

/* What is missing or damaged comes back empty. */
Given *given_read(const char *exam_folder);
bool given_write(const Given *given, GError **error);
void given_free(Given *given);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Given, given_free)

/* The path of a copy, or NULL if there is none. */
char *given_copy(const Given *given, const char *name);

/* Keeps a copy of the file at `path`; with NULL, forgets the one that it has. */
bool given_keep(const Given *given, const char *name, const char *path, GError **error);

/* Whether the worksheet can know when this work came; and saying so of all these, or with NULL of
 * none. */
bool given_times(const Given *given, const Submission *submission);
void given_time_all(Given *given, const GPtrArray *submissions);

/* Appends what changes when a file does: its name, its size and its times. */
void append_stamp(GString *stamp, const char *path);
