/* What the running test has chosen, through the settings of judge.h. */
#pragma once

#include "judge/judge.h"

typedef struct {
    GPtrArray *fixtures;
    int native_factor; /* 0 unless the test asked to run natively. */
    unsigned seed_after_first;
    bool unattended;
    bool overlooks_unset_output;
    bool overlooks_other_errors;
    bool tolerates_abort;
    Listener *listener;
    void *listener_data;
} Settings;

const Settings *settings(void);
