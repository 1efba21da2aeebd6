/* Runs the judge on a submission that is built. */
#pragma once

#include "model/record.h"
#include "model/submission.h"
#include "trial/kit.h"

typedef struct {
    const Kit *kit;
    const Submission *submission;
    const char *folder; /* The judge's working folder, where the hosts listen. */
    bool check_memory;
    bool reveal_answers;
} Judging;

/* Adds the runs of each question that is ready: first with stand-ins, then, if that falls short and
 * they played a part, as written. False means the grader's own fault. */
bool judge_questions(const Judging *judging, Record *record, GError **error);
