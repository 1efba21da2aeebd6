/* A Plan tells the judge which suites to run on a submission, and how. The grader and the judge are
 * two programs, and they exchange these files in the judge's working folder. */
#pragma once

#include "model/exam.h"
#include "model/remark.h"

#define PLAN_FILE "plan.json"
#define OUTCOMES_FILE "outcomes.jsonl"  /* The judge's answer: an Outcome on each line. */
#define CHECKED_SOCKET "checked.socket" /* Where the host under Valgrind listens. */
#define NATIVE_SOCKET "native.socket"
#define MEMCHECK_FILE "memcheck.xml" /* What Valgrind reports. */

typedef struct {
    char *name;
    char *library;           /* The student's code, as a name in the sandbox's box; or "". */
    char *stand_ins;         /* The path of the library to load ahead of it, or NULL. */
    bool has_probe;          /* The question is a definition. */
    Remark *probe_complaint; /* NULL if the probe compiles. */
    char *text;              /* The student's file, for a text question; or "". */
    char *cases;             /* The folder of the .in and .out files. */
    Comparison compare;
    double tolerance;
} SuitePlan;

typedef struct {
    GPtrArray *suites; /* SuitePlan */
    char *fixtures;    /* The folder of the compiled fixtures. */
    bool check_memory;
    bool reveal_answers;
    double cpu_seconds;
    double wall_seconds;
} Plan;

Plan *plan_new(void);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

bool plan_write(const Plan *plan, const char *path, GError **error);
Plan *plan_read(const char *path, GError **error);
