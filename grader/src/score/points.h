/* What one question earns. These fill in a Mark's points and what explains them. */
#pragma once

#include "model/result.h"

/* A leak or a memory error at one line costs the first question that meets it, and no other. */
typedef struct {
    FindingKind kind;
    const Frame *place;
    const Question *payer;
} Charge;

/* Scores one run of a question's tests. `charged` holds the Charges of earlier questions. Returns
 * those that this run would add, for the caller to free. */
GPtrArray *score_run(Mark *mark, const Exam *exam, const Question *question, const TestRun *run,
                     const GPtrArray *charged);

/* Scores the style checks. `progress` is the share of the other questions' points that was earned:
 * quality counts in full from one half, and in proportion below. */
void score_quality(Mark *mark, const Question *question, const GPtrArray *style, double progress);
