/* The hints of a question come one at each request: the rubric's hints,
 * with the last of them the line of a slip, and then the kind of that slip. The mended text is
 * never shown. */
#pragma once

#include "student/assess.h"

/* Gives one more hint, and returns all the hints so far, for the caller to free. It skips those
 * on what is right already. `question` is NULL if all is done. */
char *next_hint(const Assessment *marked, const Question *question, bool is_watching);

/* Starts the hints again from the first. */
void forget_hints(const Exam *exam, const Question *question);
