/* A Result is one student's marks, with all that explains them. score/ makes it from a Record, and
 * every page and sheet is made from it. As JSON it is the public format of docs/results.md. */
#pragma once

#include "model/record.h"
#include "model/submission.h"

enum { RESULT_FORMAT = 1 };

typedef enum {
    MARK_MISSING, /* These three as in Readiness. */
    MARK_TODO,
    MARK_BROKEN,
    MARK_FAILED,
    MARK_PARTIAL,
    MARK_PASSED,
} MarkState;

typedef struct {
    char *name;
    double weight;
    double share; /* Earned, from 0 to 1. */
} GroupShare;

/* A change that the grader made to an answer before it tested it, and what that costs. */
typedef struct {
    bool is_slip; /* Of logic; otherwise it is a typo. */
    char *file;
    int line;
    char *before; /* The line as written, and as it was tested. */
    char *after;
    double cost;      /* 0 where the same mistake is paid for elsewhere. */
    char *paid_under; /* The id of the earlier question that pays for it, or NULL. */
} Mend;

/* What one question earned. */
typedef struct {
    char *id; /* These four are the rubric's. */
    char *title;
    char *file;
    bool bonus;
    bool is_quality; /* Its outcomes are the style checks. */
    MarkState state;
    double points; /* After any override. */
    double out_of;
    double leak_penalty;   /* The points that a leak cost. */
    double memory_penalty; /* Likewise, a memory error in answers that are right. */
    double rule_penalty;   /* And the rules of the exercise that it breaks. */
    GPtrArray *mends;      /* Mend */
    bool with_stand_ins;
    GPtrArray *stand_ins;     /* Names for which the reference's versions ran. */
    GPtrArray *prerequisites; /* Ids of unfinished questions, where nothing stood in for them. */
    GPtrArray *notes;         /* Remark, for the student. */
    GPtrArray *findings;      /* Finding: the leaks and compile errors that bear on it. */
    GPtrArray *groups;        /* GroupShare */
    GPtrArray *outcomes;      /* Outcome, of the run that counts, before any slip was mended. */
    char *override_comment;   /* NULL unless the teacher set the points; it may be "". */
    double tested_points;     /* What the tests gave, if so. */
} Mark;

typedef enum {
    STATUS_ERROR,  /* There is no mark: `reasons` gives the cause. */
    STATUS_REVIEW, /* There is one, and `reasons` says why the teacher should look. */
    STATUS_OK,
} ResultStatus;

typedef struct {
    char *exam;
    char *exam_title;
    char *student; /* These three as in Submission. */
    char *participant;
    char *platform_prefix;
    ResultStatus status;
    GPtrArray *reasons; /* Remark */
    double total;       /* Capped, with the bonus, less the penalty. */
    double out_of;
    double bonus;
    double penalty; /* For style. */
    bool memory_checked;
    bool sandboxed;
    GPtrArray *marks;    /* Mark, in the exam's order. */
    GPtrArray *findings; /* Finding: the compiler's and the style's, for the whole submission. */
    GPtrArray *sources;  /* SourceFile */
} Result;

Result *result_new(void);
void result_free(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_free)

Mark *mark_new(void);
void mark_free(Mark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mark, mark_free)

/* NULL if the result has no such question. */
Mark *result_mark(const Result *result, const char *id);

/* "ok", "review" or "error", as grades.csv and the JSON spell it. */
const char *status_name(ResultStatus status);

/* As JSON, for the caller to free, and back; NULL if the text is not a result of this format. The
 * JSON keeps the words of a remark, not its cause, so each comes back as CAUSE_QUOTED. */
char *result_to_json(const Result *result);
Result *result_from_json(const char *json);
