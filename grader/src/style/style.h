/* The checks behind a `quality` question and the style penalty. They judge only what the student
 * wrote, by the rules that docs/marking.md states. */
#pragma once

#include "model/submission.h"

/* `build` is what build_submission returned for the whole exam. The result has a member for each of
 * QUALITY_CHECKS, with `share` (0 to 1), `message` (a sentence, if the share is below 1) and
 * `findings`. */
json_t *check_style(const Submission *submission, const json_t *build);
