/* A submission to edit and build, for the tests of the build stage. */
#pragma once

#include "mend/build.h"
#include "support/support.h"

typedef struct {
    Scratch *scratch;
    Exam *exam;
    Submission *submission;
    Record *record;
    GPtrArray *edits; /* Edit: what was changed so that it builds. */
} Workbench;

/* Starts from an exam's "reference" or "student_template". No typo is mended. */
Workbench *bench_new(const char *exam, const char *folder);
void bench_free(Workbench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbench, bench_free)

/* Gives every question this penalty. */
void bench_set_typo_penalty(Workbench *bench, double penalty);

/* Replaces the first `old` in a file, where it must occur; "" is the file's start. */
void bench_edit(Workbench *bench, const char *file, const char *old, const char *replacement);

/* Adds to the end of a file, which need not exist. */
void bench_append(Workbench *bench, const char *file, const char *text);
void bench_remove(Workbench *bench, const char *file);

/* Builds one question, or all for NULL. */
void bench_build(Workbench *bench, const char *only);

/* `expected` lists the questions that are not ready or whose probe failed: "q1:broken q2:wrong". */
void expect_faults(const Workbench *bench, const char *expected);

/* Whether it builds as handed in, and whether the teacher is asked to look. */
void expect_standing(const Workbench *bench, bool whole, bool reviewed);

/* Looks in a part of a question's record, or of the whole for NULL, written in the manner of JSON:
 * "state", "probe", "findings", "reviews", "reaches" or "prerequisites". */
void expect_in(const Workbench *bench, const char *id, const char *key, const char *part);

/* Runs C statements against a question's library, with its stand-ins or without, and checks what
 * they print. A call to something missing prints "missing NAME" and ends the run. */
void expect_output(const Workbench *bench, const char *id, bool with_stand_ins,
                   const char *statements, const char *expected);
