/* From all that a student handed in to the files that are built and marked. */
#pragma once

#include "intake/bundle.h"
#include "model/submission.h"

typedef struct {
    const Bundle *bundle;
    Submission *submission;
    GPtrArray *chosen; /* Found: those that were taken as the exam's files. */
} Choice;

/* Fills in a submission's files, its reviews and its refusal. */
void choose_files(const Bundle *bundle, Submission *submission);

/* Whether a file is the student's copy of one that an exam supplies. */
bool is_given_copy(const Choice *choice, const Found *file);

/* Adds the student's own .c and .h files, once the exam's are chosen. */
void add_helpers(const Choice *choice);

/* Says why files are missing, and refuses a submission whose work could not be read. */
void explain_gaps(const Choice *choice);

#define add_review(list, ...)                                                                      \
    do {                                                                                           \
        g_autofree char *words = g_strdup_printf(__VA_ARGS__);                                     \
        add_remark(list, CAUSE_QUOTED, words);                                                     \
    } while (0)
