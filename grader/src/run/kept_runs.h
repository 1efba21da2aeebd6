/* Keeps a question's runs as each stage left them, so that a save, a corrected suite or an accepted
 * case costs only the questions that it touches. They hold while the request, the question's tests
 * and the digest of its code are the same. */
#pragma once

#include "run/judging.h"

/* Starts from what is in the file, if that is whole and not to be ignored. */
KeptRuns *kept_runs_open(const char *path, bool ignores_file);

/* Saves what was recalled or kept since, and what it had on other questions and stages. Where that
 * fails, they only run again. */
void kept_runs_close(KeptRuns *kept);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KeptRuns, kept_runs_close)

/* Replaces the question's runs with those that were kept, if they still hold. The first line of a
 * request names its stage. */
bool recall_runs(const TestContext *context, const char *request, QuestionRecord *built);
void keep_runs(const TestContext *context, const char *request, const QuestionRecord *built);

/* ---- code_digest.c ----
 *
 * A digest of all the student's work that can have shaped these TestRuns, for the caller to free.
 *
 * Clean runs name no line, so theirs leaves out the layout, and the bodies of the functions that
 * their calls cannot lead to. A faulty run may depend on any address in its library, and a mend may
 * call anything there, so for those every byte of that library's files counts. */
char *code_digest(const TestContext *context, const QuestionRecord *built, const GPtrArray *runs);
