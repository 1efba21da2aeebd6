/* What the reference itself does costs nobody. The check of an exam notes each such fault as an
 * Allowance, and no answer is charged for the same. */
#pragma once

#include "model/exam.h"
#include "model/record.h"

/* In a compiled exam, a list of them. A handout has no reference, and brings one in tests/<exam>/.
 */
#define ALLOWANCES_FILE "allowances.json"

typedef struct {
    char *question;
    char *subject; /* The test in which it leaks, or the function that a rule is about. */
    MessageId id;  /* Of its findings. */
    int places;    /* How many lines they have between them; or ANY_PLACES. */
} Allowance;

enum { ANY_PLACES = 1000000 };

GPtrArray *allowances_new(void);

/* Whether a violation is of a call that no test reaches. If the reference has it, the tests say
 * nothing of an answer's. */
bool is_unseen_call(MessageId id);

/* The Allowances for the reference's record. Where it `never_frees`, a whole program need not. */
GPtrArray *allowances_of(const Exam *exam, const Record *reference, bool never_frees);

/* Takes the leaks that they allow out of a question's Outcomes. Code that leaks from more lines
 * than the reference does pays, and is sent for review, since it may only be built of more parts.
 */
void excuse_leaks(const GPtrArray *allowances, const char *question, const GPtrArray *outcomes);

/* Whether the reference has this violation of a rule too. */
bool is_excused(const GPtrArray *allowances, const char *question, const Finding *violation);

/* A file that does not exist has none. NULL if it is damaged. */
GPtrArray *allowances_read(const char *path, GError **error);
bool allowances_write(const GPtrArray *allowances, const char *path, GError **error);
