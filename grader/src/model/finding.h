/* Something to say of one line of a student's file: a compile error, a leak, a missing comment. */
#pragma once

#include "model/message.h"

typedef enum {
    FINDING_ERROR,   /* The compiler refuses it. */
    FINDING_WARNING, /* The compiler warns of it. */
    FINDING_BUILD,   /* What the grader did so that the code builds. */
    FINDING_MEMORY,
    FINDING_LEAK,
    FINDING_CRASH,
    FINDING_INDENTATION,
    FINDING_COMMENTS,
    FINDING_NOTE,    /* Worth knowing, and costs nothing: a habit that is not portable. */
    FINDING_RULE,    /* A rule of the exercise is broken: see rule.h. */
    FINDING_TIMEOUT, /* Where the code was when its time ran out. */
    FINDING_CAUSE,   /* What probably makes a question fail. It costs nothing by itself. */
} FindingKind;

/* A call that was under way in the student's code. */
typedef struct {
    char *function;
    char *file;
    int line;
} Frame;

/* Lists share a finding, so it does not change once it is in two. */
typedef struct {
    FindingKind kind;
    char *file; /* NULL if it has no place. */
    int line;   /* 0 if it has none. */
    Message *what;
    char *raw; /* As the tool reported it, or NULL. */
    /* Frame, innermost first. A record keeps those by which the same fault is recognised under
     * another question; the last of them answers for it. */
    GPtrArray *frames;
} Finding;

/* Takes over `what`. */
Finding *finding_new(FindingKind kind, const char *file, int line, Message *what);
Finding *finding_ref(const Finding *finding);
void finding_unref(Finding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Finding, finding_unref)
void finding_add_frame(Finding *finding, const char *function, const char *file, int line);

/* Whether two findings say the same of the same line. */
bool findings_equal(const Finding *a, const Finding *b);

/* Whether it is a warning of code that can hardly do what was meant. Those have plain words. */
bool is_telling_warning(const Finding *finding);

/* ---- Lists of findings ---- */

GPtrArray *findings_new(void);
bool findings_have(const GPtrArray *list, const Finding *finding);

/* These leave out what the list already has. The first takes the finding over. */
void findings_take(GPtrArray *list, Finding *finding);
void findings_extend(GPtrArray *list, const GPtrArray *more);
