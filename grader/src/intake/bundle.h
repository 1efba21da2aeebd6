/* All that may matter in what one student handed in, gathered within the limits. */
#pragma once

#include "intake/walk.h"
#include "intake/wanted.h"
#include "model/submission.h"

typedef struct {
    char *path;   /* An archive counts as a folder. */
    char *folder; /* The start of `path`, with its last slash; empty at the top. */
    FileName *name;
    const KnownFile *known; /* The file of any exam that it is named as, or NULL. */
    FolderKind place;
    guint64 version; /* Higher for a later upload. */
    bool is_link;
    char *text;      /* Shared between equal files; NULL if it is nothing that can be marked. */
    char *undecoded; /* Why a source could not be read as text, or NULL. */
} Found;

typedef struct {
    const Wanted *wanted;
    GPtrArray *files;  /* Found */
    GPtrArray *others; /* The first few paths, in sorted order, of files that are of no use. */
    GPtrArray *damage; /* A sentence for each file or archive that could not be read. */
    char *refusal;     /* Names the limit that was passed, or NULL. */

    int entries;
    gint64 unpacked_size;
    gsize held_size;
} Bundle;

Bundle *bundle_new(const Wanted *wanted);
void bundle_free(Bundle *bundle);

/* Takes in an entry, and what it holds if it is an archive, as lying at `path` in the bundle. */
WalkStep bundle_add(Bundle *bundle, Entry *entry, const char *path, guint64 version);

/* Sorts the files. Of a copy of the whole project, keeps only the student's part. */
void bundle_finish(Bundle *bundle);

/* ---- From a bundle to a submission: enrol.c and choose.c ---- */

/* The one exam that the files show, or NULL if they show none or several. */
const Exam *exam_shown(const Bundle *bundle);

/* Finds the student's exam and files, and says what is missing. `majority` is the exam that most of
 * the class took, or NULL. */
Submission *enrol(const char *student, const Bundle *bundle, const Exam *majority);

/* Fills in a submission's files. A choice that could be wrong gets a review. */
void choose_files(const Bundle *bundle, Submission *submission);
