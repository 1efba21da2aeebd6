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
} BenchSetup;

typedef struct {
    BenchSetup setup;
    char *folder, *box, *desk;
    Draft *draft;
    Record *record; /* It has no runs at first. */
    Hosts *hosts;   /* NULL until they start, and if there is no code to run. */
    Judging judging;
    Compiler compiler;
    TestContext context;
} Bench;

/* As build_record. NULL and false mean the grader's own fault. */
Bench *bench_build(BenchSetup setup, const Submission *submission, const Question *only,
                   const GPtrArray *rewrites, GError **error);

/* Starts the hosts, for the questions that are still in the record. */
bool bench_start(Bench *bench, GError **error);

void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)
