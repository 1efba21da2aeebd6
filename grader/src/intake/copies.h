/* The choice among several copies of one file. */
#pragma once

#include "intake/bundle.h"
#include "model/submission.h"

typedef struct {
    const Found *file;
    bool edited;
    int company;  /* The more of the student's work lies in its folder, the higher. */
    int distance; /* How far its name is from the one wanted. */
} Copy;

/* Puts the best of `copies`, an array of Copy that is not empty, in the submission as `name`, and
 * returns it. If `matters`, a choice that could be wrong gets a review. */
const Found *put_best_copy(Submission *submission, const char *name, GArray *copies, bool matters);
