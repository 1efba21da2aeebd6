/* The hints of a question come one at each request: the rubric's hints,
 * with the last of them the line of a slip, and then the kind of that slip. The mended text is
 * never shown. */
#pragma once

#include "student/assess.h"

/* Whether the next hint needs the question to be marked. */
bool hint_needs_marks(const Exam *exam, const Question *question);

/* Gives one more hint, and returns all the hints so far, for the caller to free. `marked` needs no
 * more than its `work` unless hint_needs_marks. `question` is NULL if all is done. */
char *next_hint(const Assessment *marked, const Question *question, bool is_watching);

/* Starts the hints again from the first. */
void forget_hints(const Exam *exam, const Question *question);
