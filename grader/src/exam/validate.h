/* The checks on an exam that has been read. An error's message starts with a line of exam.ini. */
#pragma once

#include "model/exam.h"

typedef struct {
    const Exam *exam;
    const GPtrArray *sections; /* Section: what it was read from. */
    GError **error;
} Rubric;

/* That the settings agree with each other (validate.c). */
bool check_rubric(const Rubric *rubric);

/* That the exam's folders hold what the settings name (folders.c). */
bool check_folders(const Rubric *rubric);

/* Sets the error, at the line of `key` in the section that starts on `line`; at `line` itself if
 * there is no such setting. Returns false. */
bool reject(const Rubric *rubric, int line, const char *key, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
