/* A small exam and results for it, made without marking anything. */
#pragma once

#include "model/record.h"
#include "store/class_report.h"
#include "support/support.h"

/* The exam "quiz", out of 10: q1 (4 points), q2 (6) and the bonus q3 (2). */
Exam *quiz_new(const char *root);
void quiz_free(Exam *exam);

/* A result with those points, status ok, and one source file, sum.c. A question that is short of
 * full marks has one failed test. */
ExamResult *quiz_result(const char *student, double q1, double q2);
ExamResult *quiz_error(const char *student, const char *cause);

/* A result in which every text that a student can affect is `text`. */
ExamResult *quiz_result_saying(const char *text);

Mark *mark_at(const ExamResult *result, size_t index);
Outcome *last_outcome(const Mark *mark);
Outcome *add_outcome(Mark *mark, const char *name, const char *title, OutcomeStatus status);
void add_source(ExamResult *result, const char *name, const char *text);

/* A new list that takes over these Results. */
#define CLASS_OF(...) class_of((ExamResult *const[]){__VA_ARGS__, NULL})
GPtrArray *class_of(ExamResult *const *results);

/* Writes the report of a list of results in <scratch>/quiz. A desk then imports it. Returns the
 * summary. */
char *write_class(const Scratch *scratch, const GPtrArray *results, ReportOptions options);
