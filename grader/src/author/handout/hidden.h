/* Takes an exam's hidden tests out of its rubric and its survey; pruning.h does the sources.
 * Returned strings belong to the caller. */
#pragma once

#include "base/text.h"
#include "model/exam.h"
#include "run/compiled_exam.h"

/* exam.ini without its comments, its hidden tests, or the groups that had no other. Fails if that
 * leaves a question with no test. */
char *public_rubric(const Exam *exam, GError **error);

/* Gives the handout's exam, `public`, what the reference does in each public plain test. The names
 * of the files and folders that those open are added to `data`. `folder` becomes enough of a
 * compiled exam for check_suites. */
bool add_baselines(const CompiledExam *compiled, const Exam *public, const char *folder,
                   GPtrArray *data, GError **error);

/* Likewise for the reference's leaks in the other public tests, which cost nobody. */
bool add_allowances(const CompiledExam *compiled, const Exam *public, GError **error);
