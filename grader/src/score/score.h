/* From the record of what a submission did to its result (docs/results.md). Nothing runs here. */
#pragma once

#include "exam/overrides_sheet.h"
#include "model/submission.h"

enum { RESULT_FORMAT = 1 };

/* With `only`, the result has that question alone. `overrides` may be NULL. */
json_t *score_submission(const Submission *submission, const json_t *record, const Question *only,
                         const Overrides *overrides);

/* The result of a submission that could not be marked: status `error`, unless the teacher has given
 * it marks in the overrides. */
json_t *score_unmarked(const Submission *submission, const char *cause, const Overrides *overrides);

/* Whether every question but the bonus ones has all its points. */
bool has_full_marks(const json_t *result);
