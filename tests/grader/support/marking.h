/* Marks edited copies of a reference, in the test's own process. */
#pragma once

#include "model/result.h"
#include "support/support.h"

typedef struct {
    GPtrArray *exams;
    Submission *submission;
    bool checks_memory; /* Valgrind takes most of a test's time, so it runs only if asked. */
    ExamResult *marked;
    json_t *result; /* The same, as the teacher's scripts read it. */
} Attempt;

/* Starts from the reference of this exam, with its typo, slip and memory penalties off. */
Attempt *attempt_new(const char *exam);
void attempt_free(Attempt *attempt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Attempt, attempt_free)

/* Replaces the first `old` in a file, where it must occur. */
void attempt_edit(Attempt *attempt, const char *file, const char *old, const char *replacement);

/* Puts statements at the start of a function, and includes the usual system headers. */
void attempt_inject(Attempt *attempt, const char *file, const char *function,
                    const char *statements);

/* Gives a function another body. */
void attempt_rewrite(Attempt *attempt, const char *file, const char *function, const char *body);

/* Marks one question, or all if `id` is NULL. */
void attempt_mark(Attempt *attempt, const char *id);

/* `losses` is like "ex2=0 ex3.q8=1.875". Every other question but quality must have full marks. */
void assert_marks(const Attempt *attempt, const char *losses);

/* The feedback on one question must contain `part`. */
void assert_feedback(const Attempt *attempt, const char *id, const char *part);

/* The line of a file on which `part` first occurs. */
int line_of(const Attempt *attempt, const char *file, const char *part);
