/* The submissions that prove an exam, each with what it ought to earn. */
#pragma once

#include "model/submission.h"

typedef enum {
    SPECIMEN_RIGHT,    /* The reference or another solution: it gets everything. */
    SPECIMEN_TEMPLATE, /* It gets nothing. */
    SPECIMEN_CONSTANT, /* It gets nothing on its question. */
    SPECIMEN_MUTANT,   /* It loses points on one of its owners, and nowhere else. */
    SPECIMEN_KINDS,
} SpecimenKind;

typedef struct {
    SpecimenKind kind;
    Submission *submission; /* Its `student` names the specimen: for a mutant, that is its key. */
    GPtrArray *owners;      /* Question: see reach.h. NULL for the first two kinds. */
    GPtrArray *exposed;     /* Question; for a mutant. */
    char *file;             /* Where a mutant is. */
    int line;
    bool mark_whole; /* A check on the short cuts that mutants take. */
} Specimen;

/* All the Specimens of an exam, in the order of their kinds. Fails if it lacks the solutions. */
GPtrArray *list_specimens(const Exam *exam, GError **error);
