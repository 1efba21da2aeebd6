/* The style stage reads a submission as a teacher would, and runs nothing: does it build as handed
 * in, does the compiler warn, is it indented, is it commented? Its four checks are behind a
 * `quality` question and the style penalty. They judge only what the student wrote, by the rules
 * that docs/marking.md states. */
#pragma once

#include "model/record.h"
#include "model/submission.h"

/* Fills in the `style` of a record in which the whole exam was built. */
void check_style(const Submission *submission, Record *record);
