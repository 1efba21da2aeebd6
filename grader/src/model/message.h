/* Something that the grader has to say: a cause, and the particulars of this case.
 *
 * Code tells remarks apart by their cause, never by their words. The words are in the tables of
 * causes/, one line for each cause, where {1} stands for the first particular. That line also
 * says who may read it, which score/audience.h sees to. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The teacher may read everything. */
typedef enum {
    FOR_EITHER, /* By where it stands: the teacher's as a reason for a review, else the student's.
                 */
    FOR_STUDENT,
    FOR_TEACHER, /* It asks for a look, voices a suspicion, or tells of the exam or of others. */
} Audience;

typedef enum {
#define CAUSE(name, audience, words) name,
#include "model/messages/all.def"
#undef CAUSE
    CAUSE_COUNT
} Cause;

/* A remark never changes, so lists share it. */
typedef struct {
    Cause cause;
    GStrv particulars;
    char *file; /* What it is said of, where the reader could not tell; or NULL. */
    char *text; /* The whole of it in words, as valid UTF-8. */
} Remark;

/* REMARK(CAUSE_FILE_MISSING, "board.c"). Particulars are strings: DIGITS(12) makes one. */
#define REMARK(cause, ...) remark_new(cause, (const char *const[]){__VA_ARGS__ __VA_OPT__(, ) NULL})
#define DIGITS(number) write_digits((char[24]){0}, number)
const char *write_digits(char digits[static 24], long long number);

/* There must be as many `particulars` as the cause's words have places: see cause_accepts. */
Remark *remark_new(Cause cause, const char *const *particulars);
bool cause_accepts(Cause cause, const char *const *particulars);

Audience cause_audience(Cause cause);

/* The same remark, said of a file: "board.c: A missing ; was supplied." */
Remark *remark_about(const Remark *remark, const char *file);

Remark *remark_ref(const Remark *remark);
void remark_unref(Remark *remark); /* Accepts NULL. */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remark, remark_unref)
bool remarks_equal(const Remark *a, const Remark *b);

/* ---- Lists of remarks, in which none stands twice ---- */

GPtrArray *remarks_new(void);

/* add_remark(list, CAUSE_FILE_MISSING, "board.c") */
#define add_remark(list, ...) remarks_take(list, REMARK(__VA_ARGS__))
void remarks_take(GPtrArray *list, Remark *remark);
void remarks_extend(GPtrArray *list, const GPtrArray *more);
bool remarks_have(const GPtrArray *list, Cause cause);

/* Their words, joined. The caller frees the result. */
char *remarks_text(const GPtrArray *list, const char *separator);
