/* A Plan tells the judge which suites to run on a submission, and how. The grader and the judge are
 * two programs, and they exchange these files in the judge's working folder. */
#pragma once

#include "model/exam.h"
#include "model/plain_test.h"
#include "model/record.h"

#define PLAN_FILE "plan.json"
#define OUTCOMES_FILE                                                                              \
    "outcomes.jsonl" /* The judge's answer: an Outcome a line, or a VariantFilter. */
#define CHECKED_SOCKET "checked.socket" /* Where the host under Valgrind listens. */
#define NATIVE_SOCKET "native.socket"
#define SESSION_SUFFIX ".session"    /* After a socket's name: the id of that host's session. */
#define MEMCHECK_FILE "memcheck.xml" /* What Valgrind reports. */

#define FURTHER_PREFIX "further/"

/* Starts the name of a further case that stays among what the teacher's show. */
#define NEAR_PREFIX "near-"

/* The last two are for the reference, and run no other test. */
typedef enum {
    FURTHER_CHECKED,
    FURTHER_SCREENED, /* Its steps are counted, and `product` tells how it took its input. */
    FURTHER_ANSWERED, /* What it gives back is written into each case. */
} FurtherUse;

/* What a student asks to run, in place of a question's tests. */
typedef struct {
    char *function; /* OWN_FUNCTION or main; or NULL for the suite's PRACTICE_TEST. */
    char *words;    /* The call, or else the arguments, as they were typed. */
    char *input;    /* Each line is typed, or is the x and y of a click. */
    bool has_input; /* Without any, the run fails as `unanswered` when it waits. */
    int seed;
} OwnRun;

/* It is added to the student's file, and makes the call. */
#define OWN_FUNCTION "__your_call"
#define OWN_TEST "(own)"
#define PRACTICE_TEST "(practice)" /* As FOR_PRACTICE in judge.h. */

typedef struct {
    char *name;
    char *library;            /* The student's code, as a name in the sandbox's box; or "". */
    char *stand_ins;          /* The path of the library to load ahead of it, or NULL. */
    bool has_probe;           /* The question is a definition. */
    Message *probe_complaint; /* NULL if the probe compiles. */
    char *text;               /* The student's file for this question; or "". */
    GPtrArray *only;          /* Names: the tests to run; or none, for all of them. */
    char *cases;              /* The folder of the .in and .out files. */
    Comparison compare;
    double tolerance;
    char *literals; /* The student's, if wording is forgiven: see judge/lexicon.h. Or NULL. */
    char *further; /* A folder of more cases, whose tests' names start with FURTHER_PREFIX; or NULL.
                    */
    FurtherUse further_use;
    GPtrArray *plain_tests; /* PlainTest: its tests that run in the sandbox. */
    bool fails_mallocs;     /* They run again with each allocation failing in turn. */
    OwnRun *own;            /* Or NULL. */
    int traced_events;      /* If its library is traced: how many events to follow, */
    int traced_call;        /* and in which call of a judged test. */
} SuitePlan;

OwnRun *own_run_copy(const OwnRun *own);

/* One of the versions of an answer that a library holds: see mend/slips.h. */
typedef struct {
    int number;
    bool is_tried;
    bool passes;             /* Every test, and every further case. */
    bool fits;               /* Nearly so, by the counts below. */
    int failures;            /* Of the tests. */
    int near_misses, misses; /* Of the further cases that are near, and of all. */
    int checks;   /* How many answers it gave right: a measure of what its passing shows. */
    int progress; /* If it does not: how much further than the base it got, or 0. */
} Variant;

/* Asks the judge for the first variant that seems to pass a suite, instead of for outcomes. It is
 * only a quick look, mostly without Valgrind, on which no mark rests. */
typedef struct {
    GPtrArray *variants;   /* Variant, in the order to try them. */
    int base;              /* The number of the one that they are to improve on. */
    bool may_loop;         /* It is not worth waiting for the code as written to end. */
    GPtrArray *watched;    /* Names: the tests to pass under Valgrind as well. */
    bool forgives_one;     /* A variant fits if it fails one test, as the base does. */
    bool wants_wording;    /* One that passes only in other words does not. */
    bool wants_evidence;   /* One that passes is then tried on the further cases, */
    int near_cases, cases; /* of which the judge tells how many there are, */
    int base_misses;       /* and how many near ones the base misses; -1 until it knows. */
    int work;              /* What is left of the budget. Starting one process costs 1. */
} VariantFilter;

VariantFilter *variant_filter_new(void);
void variant_filter_free(VariantFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VariantFilter, variant_filter_free)

/* As one line of JSON, for the caller to free, and back; NULL if the text is not whole. */
char *variant_filter_to_json(const VariantFilter *filter);
VariantFilter *variant_filter_from_json(const char *json);

typedef struct {
    GPtrArray *suites;     /* SuitePlan */
    VariantFilter *filter; /* NULL for the usual tests. With one, there is a single suite. */
    char *fixtures;        /* The folder of the compiled fixtures. */
    char *tests_folder;    /* tests/<exam>/, from which a failed assertion is quoted. */
    char *misuses;         /* If the code is the reference: where to log misuses of judge.h. */
    bool takes_baselines; /* The code is the reference. The answer is the one suite's PlainTests. */
    bool check_memory;
    bool reveal_answers;
    double cpu_seconds;
    double wall_seconds;
    bool has_processes;
} Plan;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

bool plan_write(const Plan *plan, const char *path, GError **error);
Plan *plan_read(const char *path, GError **error);

bool outcome_has(const Outcome *outcome, FindingKind kind);
bool run_has(const TestRun *run, FindingKind kind);

/* Whether a test did not pass, or misused memory. A leak alone does not count. */
bool falls_short(const Outcome *outcome);

/* Whether it failed because the code did not finish. */
bool has_run_out_of_time(const Outcome *outcome);

/* Whether it did so by waiting, so that no loop is to blame. */
bool is_deadlocked(const Outcome *outcome);

/* How many of a run's tests fall short. */
guint count_failures(const TestRun *run);

/* The run that the student will be shown, as far as can be told without points; or NULL. */
TestRun *best_run(const QuestionRecord *built);
