/* Holds what a trial earned against what it ought to. */
#pragma once

#include "commands/verify/excuses.h"
#include "commands/verify/specimen.h"
#include "model/result.h"

typedef enum {
    VERDICT_AS_EXPECTED,
    VERDICT_DROPPED,
    VERDICT_SURVIVES,      /* And is listed as such. */
    VERDICT_COSTS_SEVERAL, /* Likewise. */
    VERDICT_WRONG,
    VERDICTS,
} Verdict;

/* `result` is what attempt_trial returned, and `excuse` is the trial's entry or NULL. What is
 * wrong goes to `complaint`, in lines that can follow the trial's name. */
Verdict judge_trial(const Trial *trial, const Result *result, const Excuse *excuse,
                    GString *complaint);
