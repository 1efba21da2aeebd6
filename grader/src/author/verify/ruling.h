/* Marks a sample, and holds what it earned against what it ought to. */
#pragma once

#include "author/verify/allowed_survivors.h"
#include "author/verify/sample.h"
#include "marking/marking.h"
#include "model/result.h"

typedef struct {
    const Grader *usual;
    const Grader
        *unmending;       /* With no search for slips, which can only give part of a loss back. */
    const Grader *native; /* Nor Valgrind: much faster, and enough to show most faults. */
} Markers;

/* Does no more work than the ruling needs: the result has the questions that were worth marking,
 * and none for a mutant that does not compile.
 * `*is_whole` says that the exam was marked in one go. NULL means that the grader failed. */
ExamResult *mark_sample(Markers markers, const Sample *sample, bool *is_whole, GError **error);

typedef enum {
    RULING_AS_EXPECTED,
    RULING_DROPPED,
    RULING_SURVIVES,      /* And is listed as such. */
    RULING_COSTS_SEVERAL, /* Likewise. */
    RULING_WRONG,
    RULINGS,
} Ruling;

/* `result` is what mark_sample returned, and `allowed` is the sample's entry or NULL. What
 * is wrong goes to `complaint`, in lines that can follow the sample's name. */
Ruling rule_on_sample(const Sample *sample, const ExamResult *result,
                      const AllowedSurvivor *allowed, GString *complaint);
