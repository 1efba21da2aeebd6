/* The verdict of the test that this process runs. Each test has a process, so there is only one. */
#pragma once

#include "judge/cost.h"
#include "judge/judge.h"
#include "model/plan.h"
#include "model/record.h"

typedef enum {
    WATCH_NOTHING,     /* The student's code runs without Valgrind. */
    WATCH_ALL,         /* It runs under Valgrind, unless the test says otherwise. */
    WATCH_MEMORY_ONLY, /* The same, and the expect_ functions let a wrong value by. */
} MemoryWatch;

/* Each test may take all of its time twice over, so after these the rest are left out. */
enum { MOST_TIMEOUTS = 8 };

/* One go at a test. main.c says why there may be several. */
typedef struct {
    const Plan *plan;
    const SuitePlan *suite;
    MemoryWatch watch;
    bool is_hurried;     /* One long turn is enough to run out of time. */
    int variant;         /* In a variant filter: which one to run, */
    unsigned most_steps; /* and how many steps each of its turns may take. */
    bool fails_mallocs;  /* For a plain test: each allocation is to fail in turn; */
    bool has_leaked;     /* and it leaks even if none does. */
    bool frees_kept;     /* What the student's global variables lead to is no leak. */
    Outcome *outcome;
    Baseline seen; /* What a plain test did, should the code be the reference. */
    Cost cost;
    unsigned turns;      /* How often it has waited or finished. */
    unsigned assertions; /* Those that a plain test has made. */
    bool was_watched;    /* Valgrind did run it. */
    bool is_at_fault;    /* It misused memory or broke a rule, whatever it does without Valgrind. */
    bool surely_leaks;   /* It lost a block, or ran main: its leak is not work that is under way. */
    bool calls_several;  /* Of the student's functions, of which one may be there to clean up. */
    bool only_text_differs; /* A program ended well, and failed by what it printed. */
    bool timed_out;
    bool has_waited; /* Its time ran out on the wall clock, which takes far longer. */
    bool is_deadlocked;
    bool lost_host;
} Take;

/* The name that the rubric knows a test by: see RecordedTest. */
const char *rubric_name(const struct criterion_test *which);

void verdict_open(Take *take);
Take *current_take(void);

/* Calls a test's body, set-up or teardown, if it has one, up to its end or to end_step. */
void do_step(void (*step)(void));
G_GNUC_NORETURN void end_step(void);

/* Calls `part`, then `last` in any case. Returns NULL, or else the failure or memory error
 * that happened, and puts the verdict back as it was. */
const char *run_aside(void (*part)(void *data), void *data, void (*last)(void));

/* The test has failed, and goes on. Its first failure is the one that is shown. */
void record_failure(const char *message);
bool has_failed(void);

/* As fail, with a message of the catalogue. */
#define fail_with(...) fail("%s", WORDS(__VA_ARGS__))

/* As ask_for_review, for one of the grader's own reasons. */
void record_review(const Message *reason);

/* Ends the test with no verdict, because the grader or the suite is at fault. */
G_GNUC_NORETURN void give_up(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* The judge's own advice on the next failure. It replaces the suite's hint, which is about the
 * exercise's logic and is also left out once memory has been misused. */
void diagnose(MessageId advice);

/* The sandbox has refused a call, which `size` bytes name; or has ended the process, if `status`
 * from wait() says so. Should the test fail, it then asks for a review. */
void note_refusal(const char *call, size_t size);
void note_ending(int status);

/* So that a failure can be traced: the call with this number runs; or it was put in these words,
 * which must last. */
void note_running_call(int number);
void note_named_call(int number, const char *words);

/* Takes a PACKET_TRACE; and gives all that came, or NULL. */
void record_trace(const char *bytes, size_t size);
char *recorded_trace(void);

/* Keeps a finding, unless there is one like it or enough already. */
void record_finding(const Finding *finding);
bool has_finding(FindingKind kind);

/* The text of a function's `format` and the arguments after it. */
#define FORMATTED(format)                                                                          \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        char *formatted = g_strdup_vprintf(format, arguments);                                     \
        va_end(arguments);                                                                         \
        formatted;                                                                                 \
    })
