/* The late policy: how many days late a submission is, and what each costs. */
#pragma once

#include "model/result.h"

typedef struct {
    bool has_policy;
    double days; /* Beyond any extension. Where the facts leave a doubt, the fewest. */
    double cost_of_a_day;
    Message *extension; /* The one that counts, in words for the student; or NULL. */
    Message *doubt;     /* For the teacher, or NULL. */
} Lateness;

/* By the result's times and applied decisions. `member` is the id of one of a group, or NULL. */
Lateness lateness_of(const ExamResult *result, const char *member);
void lateness_clear(Lateness *lateness);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lateness, lateness_clear)
