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
    bool traces;
    Previewer *previewer; /* May be NULL. */
    const void *data;
} Assignment;

/* NULL if the work could not be marked, or on Ctrl-C. It borrows `work` and `questions`. */
Assessment *assess_work(Assignment assignment, GError **error);
void assessment_free(Assessment *assessment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assessment, assessment_free)

/* The bonus counts only if nothing else was marked. */
bool has_full_marks(const ExamResult *result);

/* ---- Tasks ----
 *
 * One piece of work that Ctrl-C may stop at any moment, leaving no process and no file. */

/* `folder` is its own, for temporary files. Returns its answer, or NULL with an error. */
typedef char *Task(const void *data, const char *folder, GError **error);

/* Runs the task in a process of its own, and returns its answer for the caller to free. See
 * is_interruption. */
char *run_task(Task *task, const void *data, GError **error);

/* ---- The next question ----
 *
 * What a student should work on, given their marks. Returned strings belong to the caller. */

/* The mark that most needs work: one that does not compile, or the first that was tried and falls
 * short, or else the first that is not started, with code quality and then the bonus last. NULL if
 * none is left. */
const Mark *most_urgent(const Assessment *assessment);

/* Its question, or the one that this waits for; or NULL. */
const Question *next_question(const Assessment *assessment);

/* A handout has no stand-ins, so there a question waits for the earlier ones that it uses. Returns
 * the sentence that says so, or NULL if it waits for none. */
char *explain_wait(const Assessment *assessment, const Mark *mark);

/* The ids of the questions that a mark's code calls, and that fail tests of their own. Those that
 * were not marked are marked now. */
GPtrArray *failing_callees(const Assessment *assessment, const Mark *mark);
