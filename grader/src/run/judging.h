/* run/ tries out a submission that is built, and records what its code did.
 *
 * An exam's suites are compiled once, into a program called the judge, and kept with the
 * rest of the compiled exam (compiled_exam.h). For each submission, two hosts
 * start in the sandbox (hosts.h) to run the student's code, one of them under Valgrind. This file
 * then gives the judge a Plan, and adds the Outcomes that come back to the Record. No points are
 * given here.
 */
#pragma once

#include "compile/compiler.h"
#include "model/plan.h"
#include "model/record.h"
#include "model/submission.h"
#include "run/compiled_exam.h"

/* A folder beside the judge's and the box. Stand-ins that are in it come before the compiled
 * exam's. */
#define REFITTED_STAND_INS "stand-ins"

typedef struct {
    const CompiledExam *compiled;
    const Submission *submission;
    const char *folder; /* The judge's working folder, where the hosts listen. */
    bool check_memory;
    bool reveal_answers;
    const char *misuses;   /* See Plan. */
    const char *stand_ins; /* A library to use in place of a question's own stand-ins, or NULL. */
    const OwnRun *own;     /* What to run in place of the tests, or NULL. */
} Judging;

typedef struct KeptRuns KeptRuns;

/* What it takes to try a submission and other versions of it: the draft as its build left it, and
 * hosts that are running. */
typedef struct {
    const Judging *judging;
    const Compiler *compiler;
    const Draft *draft;
    const GPtrArray *lanes; /* See stages.h. The first is that of `judging`. NULL for that alone. */
    KeptRuns *kept;         /* NULL if nothing is kept. */
} TestContext;

/* Adds the runs of each question that is ready: with stand-ins, and as written, in that order. If
 * one of the two is clean, the other is left out. The run as written is tried first where all that
 * it calls has passed, so that no stand-in hides a fault. False means the grader's own fault. */
bool judge_questions(const TestContext *context, Record *record, GError **error);

/* For the reference: runs the plain tests, and gives those of the compiled exam's `plain_tests`
 * their Baselines. */
bool take_baselines(const Judging *judging, const Record *record, GPtrArray *plain_tests,
                    GError **error);

/* Whether a question's stand-ins were built again, for structures that are not the reference's. */
bool has_refitted_stand_ins(const Judging *judging, const Question *question);

/* The texts in a submission's quotes, without their escapes and formats, for the caller to free. */
char *literals_of(const Submission *submission);

/* These try another library in place of a question's own. NULL and false mean the grader's own
 * fault. */

/* Adds a run, with stand-ins if the question has them, and returns it. */
TestRun *judge_library(const Judging *judging, QuestionRecord *built, const char *library,
                       GError **error);

/* Runs the tests with these `names`, or all for NULL, with stand-ins if `run` had them. The record
 * does not change: the Outcomes are the caller's. */
GPtrArray *retry_tests(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                       const GPtrArray *names, const char *library, GError **error);

/* Likewise, one test on a traced library, which follows so many events of the call that failed. */
Outcome *trace_test(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                    const Outcome *failure, const char *library, int events, GError **error);

/* Likewise, the cases in another folder. Returns their Outcomes alone, under the cases' names. */
GPtrArray *try_cases(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                     const char *library, const char *folder, FurtherUse use, GError **error);

/* As retry_tests, but replaces a VariantFilter with the judge's answer to it. If that asks for
 * evidence, the question's further cases serve. */
bool sift_library(const Judging *judging, const QuestionRecord *built, const TestRun *run,
                  const GPtrArray *names, const char *library, VariantFilter **filter,
                  GError **error);
