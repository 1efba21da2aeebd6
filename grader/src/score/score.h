/* Scoring turns the Record of what a submission did into its Result. It is arithmetic alone: it
 * reads no file and starts no process, so points, penalties and overrides are applied afresh on
 * each run at no cost, and a test can hand it any record that it likes.
 *
 * score.c goes through the exam and adds up; points.c says what one question earns. */
#pragma once

#include "model/overrides.h"
#include "model/result.h"

/* With `only`, the result has that question alone. `overrides` may be NULL. */
Result *score_submission(const Submission *submission, const Record *record, const Question *only,
                         const Overrides *overrides);

/* The result of a submission that could not be marked: status `error`, unless the teacher has given
 * it marks in the overrides. */
Result *score_unmarked(const Submission *submission, const char *cause, const Overrides *overrides);
