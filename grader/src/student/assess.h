/* Marks a student's own work. */
#pragma once

#include "model/record.h"
#include "score/audience.h"
#include "student/selection.h"

typedef struct {
    const Work *work;
    const GPtrArray *questions; /* Those that were marked; NULL for the whole exam. */
    Record *record;
    StudentView *result; /* The marker's warnings are among its reasons. */
    char *preview;       /* What the Previewer returned; NULL if it was not called. */
    ExamResult *whole;   /* What `result` borrows from. */
} Assessment;

/* Prints something of the marks as written, while slips are still to be searched for, and returns
 * that text. It runs in a process of its own. */
typedef char *Previewer(const Assessment *as_written, const void *data);

typedef struct {
    const Work *work;
    const GPtrArray *questions; /* NULL for the whole exam. */
    bool skips_slips;
    Previewer *previewer; /* May be NULL. */
    const void *data;
} Assignment;

/* NULL if the work could not be marked, or on Ctrl-C. It borrows `work` and `questions`. */
Assessment *assess_work(Assignment assignment, GError **error);
void assessment_free(Assessment *assessment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assessment, assessment_free)

/* The bonus counts only if nothing else was marked. */
bool has_full_marks(const ExamResult *result);
