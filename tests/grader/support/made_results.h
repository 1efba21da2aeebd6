/* A small exam and results for it, made without marking anything. */
#pragma once

#include "commands/publish.h"
#include "support/support.h"

/* The exam "quiz", out of 10: q1 (4 points), q2 (6) and the bonus q3 (2). */
Exam *quiz_new(const char *root);
void quiz_free(Exam *exam);

/* A result with those points, status ok, and one source file, sum.c. A question that is short of
 * full marks has one failed case. */
json_t *quiz_result(const char *student, double q1, double q2);
json_t *quiz_error(const char *student, const char *cause);

/* A result in which every text that a student can affect is `text`. */
json_t *quiz_result_saying(const char *text);

json_t *question_at(const json_t *result, size_t index);
json_t *last_case(const json_t *question);

/* Writes the report of a list of results in <scratch>/quiz. Returns the summary. */
char *write_class(const Scratch *scratch, const json_t *results, ReportOptions options);
