/* From all that a student handed in to the files that are built and marked. */
#pragma once

#include "intake/bundle.h"
#include "model/submission.h"

/* Fills in a submission's files. A choice that could be wrong gets a review. */
void choose_files(const Bundle *bundle, Submission *submission);
