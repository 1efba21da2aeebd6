/* Runs what a student asks for as a test is run, and gives no marks: a call of their own, their
 * program on some input, or a question's practice. */
#pragma once

#include "model/plan.h"
#include "student/selection.h"

typedef struct {
    const Work *work;
    OwnRun run;
    const Program *program;   /* For main. */
    const Question *question; /* For practice. */
    bool is_traced;
} OwnRequest;

typedef enum { OWN_WENT_WELL = '0', OWN_WENT_WRONG, OWN_AWAITS_INPUT } OwnEnding;

typedef struct {
    OwnEnding ending;
    char *text; /* Safe to print; for main, only its faults. NULL if it could not be run. */
} OwnAnswer;

OwnAnswer make_own_run(const OwnRequest *request, GError **error);
void own_answer_clear(OwnAnswer *answer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OwnAnswer, own_answer_clear)
