/* Takes an exam's hidden tests out of its files. Returned strings belong to the caller. */
#pragma once

#include "base/text.h"
#include "model/exam.h"

/* exam.ini without its comments, its hidden tests, or the groups that had no other. Fails if that
 * leaves a question with no test. */
char *public_rubric(const Exam *exam, GError **error);

/* A suite's source without the hidden tests, the static helpers and data that only they used, and
 * the comments above all those. */
char *public_suite(const Exam *exam, const char *text);

/* Gives the handout's exam, `public`, what the reference does in each public plain test, and the
 * data files that those open. `folder` becomes enough of a kit for check_suites. */
bool add_survey(const Exam *exam, const Exam *public, const char *folder, GError **error);
