/* The submissions that prove an exam, each with what it ought to earn. */
#pragma once

#include "model/submission.h"

typedef enum {
    SAMPLE_RIGHT,    /* The reference or another solution: it gets everything. */
    SAMPLE_TEMPLATE, /* It gets nothing. */
    SAMPLE_CONSTANT, /* It gets nothing on its question. */
    SAMPLE_MUTANT,   /* It loses points on one of its owners, and nowhere else. */
    SAMPLE_KINDS,
} SampleKind;

typedef struct {
    SampleKind kind;
    Submission *submission; /* Its `student` names the sample: for a mutant, that is its key. */
    GPtrArray *owners;      /* Question: see reach.h. NULL for the first two kinds. */
    GPtrArray *exposed;     /* Question; for a mutant. */
    char *file;             /* Where a mutant is. */
    int line;
    bool mark_whole; /* A check on the short cuts that mutants take. */
} Sample;

/* All the Samples of an exam, in the order of their kinds. Fails if it lacks the solutions. */
GPtrArray *list_samples(const Exam *exam, GError **error);
