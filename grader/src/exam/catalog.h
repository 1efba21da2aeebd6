/* exam/ turns a teacher's files into an Exam (model/exam.h). ini.c reads exam.ini, catalog.c
 * says what its settings mean and finds the exams there are, and validate.c holds each against its
 * four folders. A mistake stops the command with its line, before any student can pay for it. */
#pragma once

#include "model/exam.h"

/* Reads <root>/subject/<name>/exam.ini. */
Exam *exam_load(const char *root, const char *name, GError **error);

/* Loads the exams of `root`, then those of the grader's home that have other names; only the one
 * called `name`, if that is not NULL. A NULL `root` means the working folder. Returns at least one
 * Exam, or NULL. */
GPtrArray *load_exams(const char *root, const char *name, GError **error);

/* Whether a word may stand among exam.ini's `flags`. */
bool is_build_flag(const char *word);

/* ---- processes.c ---- */

/* Whether the code that runs in the sandbox starts processes or threads, or signals them: the
 * reference, the given code, plain suites and fixtures. */
bool uses_processes(const Exam *exam);
