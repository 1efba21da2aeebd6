/* A Record is what a submission did: how it built, what each test saw, and how it is written. It
 * holds no points, so a change of rubric is applied without running anything again.
 *
 *   Record -> a QuestionRecord for each question -> up to three TestRuns -> an Outcome for each
 * test
 *
 * Here and in result.h no list is ever NULL, and a string or a Message is NULL where there is none.
 */
#pragma once

#include "model/edit.h"
#include "model/finding.h"
#include "model/proposal.h"

typedef enum {
    OUTCOME_FAILED,
    OUTCOME_PASSED,
    OUTCOME_SKIPPED, /* Earlier tests of its question ran out of time. */
} OutcomeStatus;

/* Stands among the functions that a test called, if it read the student's file as text. */
#define READS_TEXT "answer_text"

/* What one test did. */
typedef struct {
    char *suite;
    char *name;  /* As the rubric lists it. */
    char *title; /* What it checks, as a sentence. */
    OutcomeStatus status;
    double share;     /* Of its credit, that a failed test keeps: from 0 to 1. */
    Message *message; /* What was called, what was expected and what came. */
    char *hint;
    char *dialogue;       /* The output so far; lines that start with "> " were typed or clicked. */
    char *grids;          /* The drawn and the expected picture, as text. */
    char *actual_picture; /* Both are a PNG in base64. */
    char *expected_picture;
    char *answer;        /* Free text for the teacher to read. */
    char *trace;         /* The student's variables in the call that failed, as a table. */
    char *trace_log;     /* What a traced library told: see host/trace.h. */
    int call;            /* The number of the call that failed, or 0; */
    int call_size;       /* and the length of its text, if the message has that. */
    GPtrArray *findings; /* Finding: memory errors, leaks and crashes. */
    Message *review;     /* Why the test asks the teacher to look. */
    int leaked;          /* How many blocks and files it left, if it has a leak. */
    char *product;       /* A digest of all that a whole program gave back, if it ended. */
    char *printed;       /* What it printed, on a further input. */
    char *ways;          /* Which ways the reference went on one: words that spaces part. */
    bool is_misworded;   /* It passed, but for its wording: `message` tells the difference. */
    Message *idle;       /* Why passing it earns nothing: a stub would pass it too. */
    char *caller;        /* The question whose test it is, if not the one that it counts for. */
    bool unanswered;     /* It found nothing written. */
    bool slow;           /* It ran out of time under Valgrind. */
    char *called;        /* A judged test's calls and fixtures, and READS_TEXT: spaces part them. */
    char *fault;         /* The grader itself failed, so that the rest means nothing. */
} Outcome;

/* One pass of a question's tests. */
typedef struct {
    GPtrArray *outcomes;    /* Outcome, in the order they ran. */
    GPtrArray *slips;       /* Edit: the slips, and typos that compile, mended for this run. */
    GPtrArray *differences; /* Names: the further inputs on which it is not as the reference. */
    int further_inputs;     /* On how many it was tried, */
    int near_inputs, near_differences; /* and the same two counts for those that are near. */
    int near_by_chance;    /* How many of those a constant answer passes, if it fails any. */
    bool with_stand_ins;   /* The reference's versions replaced the functions that it may use. */
    bool is_offered;       /* Its slips lack evidence, and count only if a marker accepts them. */
    bool is_doubted;       /* They count, but leave it wrong on many further inputs. */
    bool is_mixed;         /* They replaced only the faulty ones. */
    bool too_slow;         /* Some tests passed only once Valgrind was left out. */
    bool has_idle_attempt; /* Its idle tests are those of code that looks like more than a stub. */
    bool is_no_attempt;    /* It is a program that stops after reading its input. */
} TestRun;

/* Only a question that is ready is run. The others score 0. */
typedef enum {
    ANSWER_MISSING, /* Its file was not handed in. */
    ANSWER_TODO,    /* It is still the template's. */
    ANSWER_BROKEN,  /* All that it defines is absent, or does not compile. */
    ANSWER_READY,
} Readiness;

typedef struct {
    char *id;
    Readiness readiness;
    char *library;            /* The shared object to load, as a name in the sandbox's box. */
    Message *probe_complaint; /* For a definition: why its probe does not compile. */
    GPtrArray *findings;      /* Finding: the compile errors in its code, or in what that calls. */
    GPtrArray *typos;         /* Edit: those that were mended in the code that it runs. */
    GPtrArray *violations;    /* Finding: where it breaks the rules of the exercise. */
    GPtrArray *reaches;       /* Names: those of its `uses` that its code may call. */
    GPtrArray *callees;       /* Ids: the other questions whose answers its code may call; */
    GPtrArray *involved;      /* and those, with the ones that its tests call. Neither is stored. */
    bool prints;              /* Its code may. Not stored. */
    GPtrArray *proposals;     /* Proposal: the proposed cases that it fails; */
    bool awaits_proposal;     /* or it fails another, which has to wait. Neither is stored. */
    GPtrArray *prerequisites; /* Ids: the questions that it needs, and that are not written. */
    GPtrArray *runs; /* TestRun: with stand-ins; then, short of that, without; then mended. */
} QuestionRecord;

/* In the order of STYLE_CHECK_NAMES, which the groups of a quality question list. */
typedef enum {
    STYLE_BUILDS,
    STYLE_WARNINGS,
    STYLE_INDENTATION,
    STYLE_COMMENTS,
    STYLE_CHECKS,
} StyleKind;

typedef struct {
    double share;        /* How far it is met, from 0 to 1. At 1 the lists are empty. */
    GPtrArray *messages; /* Message: how it falls short. */
    GPtrArray *findings; /* Finding: where. */
} StyleCheck;

typedef struct {
    GPtrArray *questions; /* QuestionRecord: those that were asked for, quality aside. */
    GPtrArray *findings;  /* Finding: the compiler's errors and warnings, and each repair. */
    GPtrArray *reviews;   /* Message: why the teacher should look. */
    GPtrArray *style;     /* StyleCheck, by StyleKind; none if one question was marked alone. */
    bool whole;           /* Everything builds as handed in. */
    bool memory_checked;
    bool sandboxed;
} Record;

Outcome *outcome_new(void);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* A copy, for the caller to free. */
Outcome *outcome_without_findings(const Outcome *outcome);

/* The first Outcome of this name, or NULL. */
Outcome *find_outcome(const GPtrArray *outcomes, const char *name);

Record *record_new(void);
void record_free(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)

/* Each appends an empty part, which its parent owns. */
QuestionRecord *record_add_question(Record *record, const char *id, Readiness readiness);
StyleCheck *record_add_style(Record *record);
TestRun *question_add_run(QuestionRecord *question);

/* A question's run without stand-ins or mends; failing that, its first. It must have one. */
TestRun *run_as_written(const QuestionRecord *question);

/* How many of its tests gave the right answers, whatever they did with memory. */
guint count_passes(const TestRun *run);

/* Whether every test passed, in the right words, with no leak and no memory error. */
bool is_clean(const TestRun *run);

/* Whether it has such a run, of code that was not mended. */
bool is_flawless(const QuestionRecord *question);

/* NULL if the record has no such question. */
QuestionRecord *record_question(const Record *record, const char *id);

/* As one line of JSON, for the caller to free, and back; NULL if the text is not whole. The form is
 * private: only the grader that wrote it can read it. */
char *outcome_to_json(const Outcome *outcome);
Outcome *outcome_from_json(const char *json);
char *question_to_json(const QuestionRecord *question);
GPtrArray *runs_from_json(const char *question); /* Its TestRuns alone. */
char *record_to_json(const Record *record);
Record *record_from_json(const char *json);
