/* Keeps each clean run of a student's own code, so that a save costs only the questions that it
 * touches. A run is kept under a digest of all the text that went into its library, less the bodies
 * of the functions that its calls cannot lead to. A clean run names no line, so lines are no part
 * of it. */
#pragma once

#include "run/judging.h"

/* Both are for the run as written, with no stand-in in reach, and do nothing unless judging->draft
 * is set. */

/* Adds the run that was kept, if it still holds. */
bool recall_run(const Judging *judging, QuestionRecord *built, bool with_stand_ins);

/* Keeps the question's first run, if it is clean. Where that fails, it only runs again. */
void keep_run(const Judging *judging, const QuestionRecord *built);
