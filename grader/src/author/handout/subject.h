#pragma once

#include "model/exam.h"

/* subject/<exam>/README.md as one page, with its figures inside. The paths of the files that it
 * shows or links to, from the subject's folder, are added to `linked`. The caller frees all. */
char *subject_page(const Exam *exam, GPtrArray *linked, GError **error);

/* Markdown without its comments, for the caller to free. One in code is code, and stays. */
char *without_comments(const char *markdown);
