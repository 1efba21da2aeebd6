/* Digests of everything that can change what a submission does under test. The caller frees them.
 */
#pragma once

#include "model/submission.h"

/* Covers the grader, the toolchain and the exam, but not its points, penalties, titles or hints. */
char *exam_fingerprint(const Exam *exam);

/* Covers `context` and the submission's files, but not whose they are. */
char *submission_fingerprint(const Submission *submission, const char *context);
