/* A result as a student reads it while working: where things stand, and what to do next. */
#pragma once

#include "commands/student/selection.h"
#include "commands/student/terminal.h"
#include "report/feedback.h"

/* The question of the result to work on: one that does not compile, or the first that was tried and
 * falls short, or else the first that is not started, with code quality and then the bonus last.
 * NULL if none is left. */
const Mark *next_question(const Result *result);

/* Prints the table, remarks on the files, the first failure in full, and the next step. `only` is
 * the question that was marked alone, or NULL. */
void print_advice(const Result *result, const Work *work, const Question *only,
                  FeedbackStyle style);

/* Explains, where it applies, why everything reads "to do" (see lacks_blank_copy). */
void warn_of_missing_blank(const Work *work);
