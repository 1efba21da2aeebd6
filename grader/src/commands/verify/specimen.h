/* The submissions that prove an exam, each with what it ought to earn. */
#pragma once

#include "model/submission.h"

typedef enum {
    TRIAL_RIGHT,    /* The reference or another solution: it gets everything. */
    TRIAL_TEMPLATE, /* It gets nothing. */
    TRIAL_CONSTANT, /* It gets nothing on its question. */
    TRIAL_MUTANT,   /* It loses points on one of its owners, and nowhere else. */
    TRIAL_KINDS,
} TrialKind;

typedef struct {
    TrialKind kind;
    Submission *submission; /* Its `student` names the trial: for a mutant, that is its key. */
    GPtrArray *owners;      /* Question: see reach.h. NULL for the first two kinds. */
    GPtrArray *exposed;     /* Question; for a mutant. */
    char *file;             /* Where a mutant is. */
    int line;
    bool mark_whole; /* A check on the short cuts that mutants take. */
} Trial;

/* All the Trials of an exam, in the order of their kinds. Fails if it lacks the solutions. */
GPtrArray *list_trials(const Exam *exam, GError **error);
