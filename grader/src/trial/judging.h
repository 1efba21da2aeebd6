/* Runs the judge on a submission that is built. */
#pragma once

#include "model/submission.h"
#include "trial/kit.h"

typedef struct {
    const Kit *kit;
    const Submission *submission;
    const char *folder; /* The judge's working folder, where the hosts listen. */
    bool check_memory;
    bool reveal_answers;
} Judging;

/* Adds `runs` to each of `questions` (see build.h) that is ready: first with stand-ins, then, if
 * that falls short and they played a part, as written. A run has `cases` and `with_stand_ins`; and
 * `too_slow` if some cases had to run without Valgrind. False means the grader's own fault. */
bool judge_questions(const Judging *judging, json_t *questions, GError **error);
