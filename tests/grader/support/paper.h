/* A small exam and a record for it, made in memory, for the tests of scoring. */
#pragma once

#include "model/finding.h"
#include "model/record.h"
#include "model/result.h"
#include "support/support.h"

/* Out of 10: q1 (4 points), q2 (6) and the bonus q3 (2). Each has the tests a and b in a group of
 * weight 3, and c in a group of weight 1. */
typedef struct {
    Exam *exam;
    Submission *submission;
    Record *record;
    ExamResult *result; /* Set by expect_points. */
} Paper;

Paper paper_new(void);
void paper_clear(Paper *paper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paper, paper_clear)

/* Adds a run to a question. `signs` has a + or a - for each test, as it passed or failed. */
TestRun *paper_run(Paper *paper, const char *id, const char *signs);

/* Gives one test of a run a finding at this line. */
void add_fault(TestRun *run, int test, FindingKind kind, int line);

/* Scores the paper. `expected` lists the questions that earn something: "q1=4 q2=1.5". */
void expect_points(Paper *paper, const char *expected);
