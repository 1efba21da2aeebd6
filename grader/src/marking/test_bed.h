/* One build of a submission, in a folder of its own, with the hosts that run it. */
#pragma once

#include "mend/rebuild.h"
#include "run/hosts.h"

typedef struct {
    const Sandbox *sandbox;
    const char *scratch;  /* Where its folder goes. */
    const char *valgrind; /* The program, or NULL to do without. */
    const CompiledExam *compiled;
    bool reveal_answers;
    const char *misuses; /* See Plan. */
    const OwnRun *own;   /* See Judging. */
} TestBedSetup;

typedef struct {
    TestBedSetup setup;
    char *folder, *box, *desk;
    Draft *draft;
    Record *record; /* It has no runs at first. */
    Hosts *hosts;   /* NULL until they start, and if there is no code to run. */
    Judging judging;
    Compiler compiler;
    TestContext context;
} TestBed;

/* As build_record. NULL and false mean the grader's own fault. */
TestBed *test_bed_build(TestBedSetup setup, const Submission *submission, const Question *only,
                        const GPtrArray *rewrites, GError **error);

/* Starts the hosts, for the questions that are still in the record. */
bool test_bed_start(TestBed *bed, GError **error);

void test_bed_free(TestBed *bed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TestBed, test_bed_free)
