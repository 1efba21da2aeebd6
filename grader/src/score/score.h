/* Scoring turns the Record of what a submission did into its ExamResult. It is arithmetic alone: it
 * reads no file and starts no process, so points, penalties and decisions are applied afresh on
 * each run at no cost, and a test can hand it any record that it likes.
 *
 * It has two halves. score.c goes through the exam, and points.c says what the tests give for one
 * question. decided.c then applies what markers have decided, and adds up. A marked class is kept
 * between the two. */
#pragma once

#include "model/record.h"
#include "model/result.h"

/* With `only`, the result has that question alone. No decision is applied yet. */
ExamResult *score_submission(const Submission *submission, const Record *record,
                             const Question *only);

/* The result of a submission that could not be marked: status `error`. */
ExamResult *score_unmarked(const Submission *submission, const char *cause);
