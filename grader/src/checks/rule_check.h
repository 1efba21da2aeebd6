/* Holds each answer against the rules of its exercise, which docs/reference.md describes.
 *
 * An answer is the functions that its question defines, with the student's helpers that they lead
 * to. It stops at the answers of other questions, which have rules of their own. */
#pragma once

#include "compile/draft.h"
#include "mend/rebuild.h"
#include "model/record.h"

/* Whether a question of the record is ready, and has a rule. */
bool has_rules_to_check(const Exam *exam, const Record *record);

typedef struct {
    char *file;
    char *function;
} Caller;

/* A call that a rule asks for, and that an answer's text has. Only the tests can show that it runs.
 */
typedef struct {
    const Question *question;
    char *callee;       /* NULL if it is any of the `callers` entering itself again. */
    GPtrArray *callers; /* Caller: the functions that have it. */
    guint places;       /* How many calls, or recursive functions, there are. */
    bool has_loop;      /* The answer may do without recursion. */
    Finding *violation; /* What to say if it never runs. */
} RequiredCall;

void required_call_free(RequiredCall *call);

/* Fills in each question's `violations`, and adds to the RequiredCalls. `expanded` is the draft's
 * code, from expand_units. */
void check_rules(const Draft *draft, const GPtrArray *expanded, Record *record, GPtrArray *calls);

/* ---- Required calls ----
 *
 * A rule that asks for a call is not met by one that never runs. So the tests run once more, on a
 * copy of the answer that stops when it gets there. */

/* Adds a violation, and a review, for each of the RequiredCalls that no test reaches, unless none
 * does in the reference either. False means the grader's own fault. */
bool check_required_calls(const TestContext *context, const GPtrArray *calls, Record *record,
                          GError **error);
