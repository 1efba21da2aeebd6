/* The checks on an exam that has been read. An error's message starts with a line of exam.ini. */
#pragma once

#include "model/exam.h"

typedef struct {
    const Exam *exam;
    const GPtrArray *sections; /* Section: what it was read from. */
    GError **error;
} Rubric;

/* That the settings agree with each other, and that the exam's folders hold what they name. */
bool check_rubric(const Rubric *rubric);

/* ---- Rules ----
 *
 * A rule that is misspelt or misplaced would never be broken, so it is refused. */

/* An error's message starts with a line of exam.ini. */
bool check_rule_settings(const Exam *exam, GError **error);
