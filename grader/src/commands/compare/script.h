/* What is typed or clicked for both programs. */
#pragma once

#include "model/exam.h"

/* tests/<exam>/scripts/<program>.txt, or else the first .in file of a question on this program.
 * NULL if there is neither. The caller frees it. */
char *default_script(const Exam *exam, const Program *program);

/* The text to type, or else a line "x y" for each click. A NULL path gives "". */
char *read_script(const char *path, bool holds_clicks, GError **error);
