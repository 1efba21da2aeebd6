/* An ExamResult is one student's marks, with all that explains them. score/ makes it from a Record,
 * and every page and sheet is made from it. As JSON it is the public format of docs/reference.md.
 */
#pragma once

#include "model/decision.h"
#include "model/proposal.h"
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
    double unmended;  /* What the question earns without it. */
    bool is_partial;  /* Another fault remains. */
    bool is_unused;   /* The answer earns more as it was written. */
    bool is_offered;  /* It lacks evidence, so it counts only once it is accepted, */
    double mended;    /* and the question then earns this. */
    bool is_accepted; /* By a marker. Any other counts even so, unless it is refused. */
    bool is_refused;
} Mend;

/* A mark is a receipt: what was earned, each cost and each decision, in lines that add up to it. */
typedef struct {
    Message *what;
    double points;
} ReceiptLine;

/* The total of a group's member for whom something was decided alone. */
typedef struct {
    char *member; /* Their id. */
    double total, days_late, late_penalty, adjustment;
    GPtrArray *receipt;
} OwnTotal;

/* What a marker wrote for the student. */
typedef struct {
    char *text;
    char *file; /* NULL unless it is on a line. */
    int line;
    char *id; /* Of the reusable comment, or NULL if it came with another decision. */
} Comment;

/* What one question earned. */
typedef struct {
    char *id; /* These four are the rubric's. */
    char *title;
    char *file;
    bool bonus;
    bool is_quality; /* Its outcomes are the style checks. */
    MarkState state;
    double points; /* After all decisions. */
    double out_of;
    double leak_penalty;    /* The points that a leak cost. */
    double memory_penalty;  /* Likewise, a memory error in answers that are right. */
    double wording_penalty; /* Right answers in other words. */
    double rule_penalty;    /* And the rules of the exercise that it breaks. */
    GPtrArray *mends;       /* Mend */
    bool with_stand_ins;
    GPtrArray *stand_ins;     /* Names for which the reference's versions ran. */
    GPtrArray *prerequisites; /* Ids of unfinished questions, where nothing stood in for them. */
    GPtrArray *notes;         /* Message, for the student. */
    GPtrArray *findings;      /* Finding: the leaks and compile errors that bear on it. */
    GPtrArray *groups;        /* GroupShare */
    GPtrArray *outcomes;      /* Outcome, of the run that counts, before any slip was mended. */
    GPtrArray *hidden;        /* Names of the tests of which the student sees only the verdict. */
    bool may_hide_more;       /* It was stored without them, and no exam.ini has told them since. */
    char *override_comment;   /* NULL unless the teacher set the points; it may be "". */
    double tested_points;     /* What the tests gave. */
    GPtrArray *receipt;       /* ReceiptLine */
    GPtrArray *rulings;       /* Message: those of its lines that are decisions. */
    GPtrArray *comments;      /* Comment */
    bool is_cancelled;        /* It counts for nobody, and `points` is 0. */
    bool is_seen;             /* A marker has looked at it, or decided its points or a mend. */
} Mark;

/* Where an item comes from, and so what makes it again. */
typedef enum { ITEM_OF_INTAKE, ITEM_OF_ATTENDANCE, ITEM_OF_MARKING, ITEM_OF_DECISIONS } ItemOrigin;

/* One thing for the teacher to look at. Those that are open are the review queue. */
typedef struct {
    Message *reason;
    char *detail;       /* For markers alone: who decided what. Or NULL. */
    char *key;          /* By which a decision names it. It changes if what the item says does. */
    char *question;     /* An id, or NULL if it is about the submission as a whole. */
    char *file;         /* A name in the result's sources, or NULL. */
    int line;           /* 0 if it has none. */
    Proposal *proposal; /* The case that it awaits a decision on, for the whole class; or NULL. */
    ItemOrigin origin;
    bool is_open;
} ReviewItem;

typedef enum {
    STATUS_ERROR,  /* There is no mark: `reasons` gives the cause, which may be absence. */
    STATUS_REVIEW, /* There is one, and `reasons` says why the teacher should look. */
    STATUS_OK,
} ResultStatus;

typedef struct {
    char *exam;
    char *exam_title;
    char *student; /* These four as in Submission. */
    char *participant;
    char *platform_prefix;
    HandIn *hand_in;
    ResultStatus status;
    GPtrArray *reasons; /* Message: those of the open items. */
    GPtrArray *items;   /* ReviewItem, open or not. */
    double total;       /* Capped, with the bonus, less the penalties, and then adjusted. */
    double out_of;
    double bonus;
    double penalty; /* For style. */
    double late_penalty;
    double days_late; /* Beyond any extension. */
    bool has_late_policy;
    double adjustment;     /* What decisions on the total itself added to it. */
    GPtrArray *receipt;    /* ReceiptLine, which add up to the total. */
    GPtrArray *rulings;    /* Message: those of its lines that are decisions, or lateness. */
    GPtrArray *own_totals; /* OwnTotal */
    GPtrArray *comments;   /* Comment: those that are on no question. */
    GPtrArray *decisions;  /* Decision: all that bear on it, be they applied, stale or disputed. */
    bool memory_checked;
    bool sandboxed;
    GPtrArray *marks;    /* Mark, in the exam's order. */
    GPtrArray *findings; /* Finding: the compiler's and the style's, for the whole submission. */
    GPtrArray *sources;  /* SourceFile */

    /* With these and each `tested_points`, decisions can be applied to it again. */
    char *unmarked;    /* Why the grader could give no mark, or NULL. */
    char *work;        /* The fingerprint of `sources`. */
    double style_cost; /* The style penalty, before it is decided on or held to what was earned. */
    char *deadline;    /* These three are exam.ini's. */
    double late_per_day;
    double grace_minutes;
} ExamResult;

ExamResult *result_new(void);
void result_free(ExamResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ExamResult, result_free)

Mark *mark_new(void);
void mark_free(Mark *mark);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mark, mark_free)

GPtrArray *receipt_new(void);
void receipt_add(GPtrArray *receipt, double points, Message *what); /* Takes over `what`. */

/* A group's result as it is for the member with this id, which may be NULL. It borrows all. */
ExamResult result_of_member(const ExamResult *result, const char *member);

/* NULL if the result has no such question. */
Mark *result_mark(const ExamResult *result, const char *id);

/* NULL if the result has no such file. */
const SourceFile *result_source(const ExamResult *result, const char *name);

/* The first line of a file on which one of these names is defined, or 0. */
int result_line_defining(const ExamResult *result, const char *file, char *const *names);

/* Whether the mark is that of the code with this mend. */
bool mend_counts(const Mend *mend);

/* Whether a decision is on the place of this mend. */
bool is_verdict_on(const Decision *decision, const Mend *mend);

/* Whether a decision names this item. */
bool is_look_at(const Decision *decision, const ReviewItem *item);

/* Appends an open item with this reason, unless the result has it. Returns the one that it has. */
ReviewItem *result_add_item(ExamResult *result, const Message *reason, ItemOrigin origin,
                            const char *question);

/* A digest of the names and texts of some SourceFiles, for the caller to free. */
char *fingerprint_of_work(const GPtrArray *sources);

/* "ok", "review" or "error", as grades.csv and the JSON spell it. The second also says "absent". */
const char *status_name(ResultStatus status);
const char *result_status_name(const ExamResult *result);

/* As JSON, for the caller to free, and back; NULL if the text is not a result of this format. The
 * JSON keeps the words and the audience of a message, so each comes back as one of MSG_QUOTED*. */
char *result_to_json(const ExamResult *result);
ExamResult *result_from_json(const char *json);

/* Likewise, in the form in which a marked class is kept. */
char *result_to_store(const ExamResult *result);
ExamResult *result_from_store(const char *json);
