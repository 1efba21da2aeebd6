/* The part of an exam's statement that asks one question. */
#pragma once

#include "model/exam.h"

/* The text under the one heading that has the question's id or title, or its numbers: "ex1.q2" is
 * "Question 2" under "Exercise 1". NULL if there is no such heading. The caller frees it. */
char *statement_of(const Exam *exam, const Question *question);
