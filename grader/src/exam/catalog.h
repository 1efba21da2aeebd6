/* Finds exams: the folders under subject/ that hold an exam.ini. */
#pragma once

#include "model/exam.h"

/* Loads the exams of `root`, then those of the grader's home that have other names; only the one
 * called `name`, if that is not NULL. A NULL `root` means the working folder. Returns at least one
 * Exam, or NULL. */
GPtrArray *load_exams(const char *root, const char *name, GError **error);

/* The question with this id among `exams`; its exam goes to `owner`. The error lists the ids. */
const Question *find_question(const GPtrArray *exams, const char *id, const Exam **owner,
                              GError **error);
