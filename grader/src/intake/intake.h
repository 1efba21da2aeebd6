/* From whatever was handed in to submissions. Nothing is unpacked on disk and nothing is written.
 */
#pragma once

#include "model/submission.h"

/* Whether a download is a class or one student's work. */
typedef enum { LAYOUT_BY_RULE, LAYOUT_CLASS, LAYOUT_STUDENT } Layout;

/* Reads a class: a folder or an archive with one entry for each student, a platform's download, or
 * one student's work. Each submission is given one of `exams`. Returns them sorted by student, or
 * NULL if `path` cannot be read or holds no student. What was left out or merged goes to `notices`,
 * as Remarks. */
GPtrArray *intake_class(const char *path, Layout layout, const GPtrArray *exams, GPtrArray *notices,
                        GError **error);

/* Reads a folder or an archive as the work of one student. */
Submission *intake_student(const char *path, const GPtrArray *exams, GError **error);
