/* One build of a submission, in a folder of its own, with the hosts that run it. */
#pragma once

#include "mend/rebuild.h"

typedef struct {
    const Sandbox *sandbox;
    const char *scratch;  /* Where its folder goes. */
    const char *valgrind; /* The program, or NULL to do without. */
    const CompiledExam *compiled;
    bool reveal_answers;
    const char *misuses; /* See Plan. */
    const OwnRun *own;   /* See Judging. */
    int cores;           /* That it may use; 0 means one. */
    KeptRuns *kept;      /* May be NULL. */
} TestBedSetup;

typedef struct {
    TestBedSetup setup;
    char *folder;
    GPtrArray *lanes; /* Lane. None has hosts if there is no code to run. */
    Draft *draft;
    Record *record; /* It has no runs at first. */
    Judging judging;
    Compiler compiler;
    TestContext context;
} TestBed;

/* As build_record. NULL and false mean the grader's own fault. */
TestBed *test_bed_build(TestBedSetup setup, const Submission *submission, const Question *only,
                        const GPtrArray *rewrites, GError **error);

/* Starts the hosts, for the questions that are still in the record. */
bool test_bed_start(TestBed *bed, GError **error);

/* What its hosts have printed, to explain a fault. The caller frees it. */
char *test_bed_log(const TestBed *bed);

void test_bed_free(TestBed *bed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestBed, test_bed_free)
