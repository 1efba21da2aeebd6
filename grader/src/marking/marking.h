/* Takes a submission through build and run. The outcome is a record of what its code did, with no
 * points in it, so that a change of rubric needs no new run. */
#pragma once

#include "diagnosis/diagnosis.h"
#include "marking/test_bed.h"
#include "model/record.h"
#include "model/submission.h"
#include "run/compiled_exam.h"

typedef enum {
    SANDBOX_REQUIRED,
    SANDBOX_IF_POSSIBLE, /* For the user's own code. */
    SANDBOX_OFF,
} SandboxUse;

/* Is shown the record once the tests have run, if a search for slips is to follow. */
typedef struct {
    void (*show)(const Record *record, void *data); /* May be NULL. */
    void *data;
} Preview;

typedef struct {
    SandboxUse sandbox;
    bool reveal_answers;        /* Feedback may show the right answer to a written question. */
    const char *const *secrets; /* Folders to hide besides the grader's and the exams'; or NULL. */
    bool skip_memory;           /* Run without Valgrind. */
    bool skip_slips;            /* Do not search for slips, whatever the exam says. */
    bool has_teacher;           /* So programs are tried on further inputs, which only they see. */
    TraceChoice traces;         /* A teacher gets the first failures traced in any case. */
    const GPtrArray *wanted;    /* The Questions to run, of those that are built; NULL for all. */
    bool keeps; /* What was found is kept with the compiled exam, and not found again. */
    const char *class_cache; /* A folder where each submission's runs are kept instead; or NULL. */
    bool ignores_cache;      /* They are all made anew. */
    int cores;               /* For one submission; 0 means one. */
    const OwnRun *own;       /* For grader_test_bed: see Judging. */
    Preview preview;
} GraderOptions;

typedef struct Grader Grader;

/* Starts the sandbox, and prepares and checks each of the exams, which must outlive the grader. */
Grader *grader_new(const GPtrArray *exams, GraderOptions options, GError **error);
void grader_free(Grader *grader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grader, grader_free)

/* Messages for the user on what will not be checked or confined, or does not add up. */
const GPtrArray *grader_warnings(const Grader *grader);

/* The name of the sandbox in use, for the user. */
const char *grader_sandbox(const Grader *grader);

/* What was compiled for one of its exams, and what the check of that exam found. */
const CompiledExam *grader_exam(const Grader *grader, const Exam *exam);

/* Submissions with the same key have the same record. The caller frees it. */
char *grader_key(const Grader *grader, const Submission *submission);

/* Marks `only`, or every question if it is NULL. NULL means that the
 * grader itself failed. Any number of processes may call this at once. */
Record *mark_submission(const Grader *grader, const Submission *submission, const Question *only,
                        GError **error);

/* A submission with one question ready to be tried on other cases. NULL likewise. */
TestBed *grader_test_bed(const Grader *grader, const Submission *submission, const Question *only,
                         bool checks_memory, GError **error);
