/* A Decision is one thing that a marker ruled: a mark, a comment, an extension. It is made at the
 * desk, or is a row of overrides.csv. It never changes: a later one replaces it. ledger.h keeps
 * them and says which count, and score/decided.h applies them. */
#pragma once

#include "model/codec.h"

typedef enum {
    /* `item` was looked at. Without one: all that the question, or else the submission as a whole,
     * has in the queue. */
    DECIDE_SEEN,
    DECIDE_POINTS, /* The target becomes `amount`. */
    DECIDE_ADJUST, /* It moves by `amount`. */
    DECIDE_ACCEPT, /* The question's mend at `file` and `line`; without a file, each of its mends.
                    */
    DECIDE_REFUSE,
    /* `text`, or the reusable `comment`, on a question or on the whole; at a line if it has a
     * `file`. At the desk, a `text` becomes a new reusable comment. */
    DECIDE_COMMENT,
    DECIDE_WORDING,   /* The reusable `comment` now reads `text`, and adds `amount`. */
    DECIDE_CANCEL,    /* The question counts for nobody, and the others are scaled up. */
    DECIDE_DEADLINE,  /* The class's, in `text`. */
    DECIDE_LATE_COST, /* Each day late that is begun costs `amount` points. */
    DECIDE_EXTENSION, /* The student has `amount` more days; or until the date in `text`. */
    DECIDE_GRACE,     /* Everyone has `amount` more minutes. */
} DecisionKind;

/* What DECIDE_POINTS and DECIDE_ADJUST change. */
typedef enum {
    ON_QUESTION,
    ON_TOTAL,
    ON_PENALTY,  /* For style. A positive adjustment makes it heavier. */
    ON_LATENESS, /* The penalty for that, likewise. */
} Target;

extern const char *const TARGET_NAMES[]; /* "the total" */

typedef enum {
    STANDING_APPLIED,
    STANDING_STALE,    /* Not applied: it was made on other files, or no longer fits the rubric. */
    STANDING_DISPUTED, /* Not applied: another that was made without knowing of it differs. */
} Standing;

/* A string is NULL where there is none. */
typedef struct {
    DecisionKind kind;
    Target target;
    char *student;  /* The name of a row, the id of a group's member, or NULL for everyone. */
    char *question; /* An id. */
    char *item;     /* A ReviewItem's key. */
    char *comment;  /* The id of a reusable comment. */
    char *file;
    int line;
    double amount;
    char *text;     /* With points, an adjustment or a verdict: why, for the student to read. */
    bool withdraws; /* It only ends the decisions on the same matter, whatever they were. */

    /* The rest is filled in when it is recorded. */
    char *id;
    char *marker;        /* A person's name, or OVERRIDES_FILE. */
    char *time;          /* ISO 8601, in UTC. A row has none. */
    int row;             /* Its line in overrides.csv, or 0. */
    char *work;          /* The fingerprint of the files on which it was made. */
    GPtrArray *replaces; /* Ids: those on the same matter that its marker had before them. */
    GPtrArray *after;    /* Ids: those on the same figure that it comes on top of. */
    char *identity;      /* These two are what its question then was, or the exam's top mark. */
    double out_of;
    char *quote;       /* The text of the line that a comment is on. */
    Standing standing; /* Only in a Result. */
} Decision;

#define OVERRIDES_FILE "overrides.csv"

/* A short name for a list of texts, which no other list has. The caller frees it. */
char *short_digest(const char *const *texts);

/* Copies a decision, which may be a literal: decision_copy(&(Decision){DECIDE_SEEN, ...}). */
Decision *decision_copy(const Decision *decision);
void decision_free(Decision *decision);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Decision, decision_free)

/* Whether two decisions answer the same question, so that only one answer can hold. Setting a mark
 * and adjusting it are one matter, as are accepting a mend and refusing it. */
bool same_matter(const Decision *a, const Decision *b);

/* For two on the same matter: whether they come to the same. */
bool decisions_agree(const Decision *a, const Decision *b);

/* Whether it can move a figure: the mark of this question, or else the total or a penalty. */
bool bears_on(const Decision *decision, Target target, const char *question);
bool same_figure(const Decision *a, const Decision *b);

bool comes_after(const Decision *later, const Decision *earlier);

/* Whether two were made apart, and cannot both hold. */
bool are_rivals(const Decision *a, const Decision *b);

/* Whether it can be made for one member of a group. */
bool suits_a_member(const Decision *decision, GError **error);

/* Whether its `text` is the very thing that it decides, and not words for the student. */
bool text_is_decided(const Decision *decision);

/* Whether it has the members that its kind needs, and no other. The error says what is amiss. */
bool decision_is_whole(const Decision *decision, GError **error);

/* False for what is rather a year, or a date as a spreadsheet counts it. */
bool is_number_of_days(double number, GError **error);

/* What was decided, as in "set q1 to 1.5"; then with by whom and when. The caller frees them. */
char *decision_words(const Decision *decision);
char *decision_signed(const Decision *decision);

/* All that one action at the desk decided. It is kept whole or not at all, and undone as one. */
typedef struct {
    char *id;
    char *exam;
    char *marker;
    char *time;
    GPtrArray *decisions; /* Decision. Empty in a line that only undoes or redoes. */
    int turn;             /* How often it was undone or redone: it is undone while this is odd. */
    char *turned_by;      /* Who did that last, and when; or NULL. The ledger fills them in. */
    char *turned_at;
} Change;

Change *change_new(void);
void change_free(Change *change);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Change, change_free)

bool change_is_undone(const Change *change);

/* As one line of JSON, for the caller to free, and back. */
char *change_to_json(const Change *change);
Change *change_from_json(const char *json, GError **error);

/* The member "decisions" of a result. */
void code_decisions(Codec *codec, GPtrArray *decisions);
