/* Marks a trial, doing no more work than its verdict needs. */
#pragma once

#include "commands/marker.h"
#include "commands/verify/specimen.h"

typedef struct {
    const Marker *usual;
    const Marker *native; /* Without Valgrind: much faster, and enough to show most faults. */
} Markers;

/* Returns `dropped` for a mutant that does not compile. Otherwise `marks` has, for each question
 * that was marked, its `id`, `points`, `out_of` and `why` it falls short; `whole` says that all
 * were; and `penalty` is the style's. NULL means that the grader failed. */
json_t *attempt_trial(Markers markers, const Trial *trial, GError **error);

/* Whether the mark of one question is below its points. */
bool falls_short(const json_t *mark);
