/* examiner verify. Each section is a file of this folder. */
#pragma once

#include "marking/marking.h"
#include "model/result.h"
#include "model/submission.h"

/* ---- Samples ----
 *
 * The submissions that prove an exam, each with what it ought to earn. */

typedef enum {
    SAMPLE_RIGHT,    /* The reference or another solution: it gets everything. */
    SAMPLE_TEMPLATE, /* It gets nothing. */
    SAMPLE_CONSTANT, /* It gets nothing on its question. */
    SAMPLE_MUTANT,   /* It loses points on one of its owners, and nowhere else. */
    SAMPLE_KINDS,
} SampleKind;

typedef struct {
    SampleKind kind;
    Submission *submission; /* Its `student` names the sample: for a mutant, that is its key. */
    GPtrArray *owners;      /* Question: see sample.c. NULL for the first two kinds. */
    GPtrArray *exposed;     /* Question; for a mutant. */
    char *file;             /* Where a mutant is. */
    int line;
    bool mark_whole; /* A check on the short cuts that mutants take. */
} Sample;

/* All the Samples of an exam, in the order of their kinds. */
GPtrArray *list_samples(const Exam *exam, GError **error);

/* ---- Allowed survivors ----
 *
 * tests/<exam>/survivors.txt: the mutants that rightly cost nothing, or rightly cost two questions,
 * each with the reason. docs/authors.md gives the format. */

#define SURVIVORS_FILE "survivors.txt"

typedef enum { ALLOWED_SURVIVOR_SURVIVES, ALLOWED_SURVIVOR_COSTS_SEVERAL } AllowedSurvivorKind;

typedef struct {
    char *key;
    AllowedSurvivorKind kind;
    int line;
} AllowedSurvivor;

/* The AllowedSurvivors of a file; none if it is missing. An error names the file and the line. */
GPtrArray *read_allowed_survivors(const char *path, GError **error);

/* Whether two keys are the same but for spacing. */
gboolean keys_equal(const char *a, const char *b);

const AllowedSurvivor *find_allowed_survivor(const GPtrArray *survivors, const char *key);

/* ---- Rulings ----
 *
 * Marks a sample, and holds what it earned against what it ought to. */

typedef struct {
    const Grader *usual;
    const Grader
        *unmending;       /* With no search for slips, which can only give part of a loss back. */
    const Grader *native; /* Nor Valgrind: much faster, and enough to show most faults. */
} Markers;

/* Does no more work than the ruling needs: the result has the questions that were worth marking,
 * and none for a mutant that does not compile.
 * `*is_whole` says that the exam was marked in one go. NULL means that the grader failed. */
ExamResult *mark_sample(Markers markers, const Sample *sample, bool *is_whole, GError **error);

typedef enum {
    RULING_AS_EXPECTED,
    RULING_DROPPED,
    RULING_SURVIVES,      /* And is listed as such. */
    RULING_COSTS_SEVERAL, /* Likewise. */
    RULING_UNCAUGHT,      /* A mutant that survives, and is not listed. */
    RULING_WRONG,
    RULINGS,
} Ruling;

/* `result` is what mark_sample returned, and `allowed` is the sample's entry or NULL. What
 * is wrong goes to `complaint`, in lines that can follow the sample's name. */
Ruling rule_on_sample(const Sample *sample, const ExamResult *result,
                      const AllowedSurvivor *allowed, GString *complaint);

/* ---- Proposals ----
 *
 * Cases that would catch the mutants that a program's cases do not. */

/* `samples` are the uncaught mutants, and the solutions that passed. Writes the cases in each
 * question's folder of proposals, and tells of them in `report`. */
bool propose_for_survivors(const Grader *grader, const Exam *exam, const GPtrArray *samples,
                           int workers, GString *report, GError **error);

/* ---- A whole run ----
 *
 * Proves that an exam's suites give right answers everything, and faults their due. */

typedef struct {
    int workers;
    int sample;    /* How many constant answers and mutants to draw; 0 tries them all. */
    int seed;      /* It also picks the mutants that are marked whole. */
    GStrv matches; /* If not NULL, only the samples whose name has one of these are run. */
    void (*on_progress)(int done, int total);
    void (*on_failure)(const char *text); /* Several lines, about one sample or entry. */
    void (*on_proposals)(const char *text);
} VerifyOptions;

typedef struct {
    int counts[SAMPLE_KINDS][RULINGS];
    int marked_whole; /* Of the mutants. */
    int failures;
} Tally;

/* False means that it could not be done; an exam that does not hold has `failures`. */
bool verify_exam(const Exam *exam, Markers markers, const VerifyOptions *options, Tally *tally,
                 GError **error);
