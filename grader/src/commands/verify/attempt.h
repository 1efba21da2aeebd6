/* Marks a trial, doing no more work than its verdict needs. */
#pragma once

#include "commands/marker.h"
#include "commands/verify/specimen.h"
#include "model/result.h"

typedef struct {
    const Marker *usual;
    const Marker *native; /* Without Valgrind: much faster, and enough to show most faults. */
} Markers;

/* A result with the questions that were worth marking: none for a mutant that does not compile.
 * `*is_whole` says that the exam was marked in one go. NULL means that the grader failed. */
Result *attempt_trial(Markers markers, const Trial *trial, bool *is_whole, GError **error);
