/* What is kept of each result to describe the class, on its page and in the terminal. */
#pragma once

#include "base/template.h"
#include "model/result.h"

typedef struct Overview Overview;

Overview *overview_new(const Exam *exam);
void overview_free(Overview *overview);

/* `link` is the address of the student's page. */
void overview_add(Overview *overview, const ExamResult *result, const char *link);

/* Call it once all are added. Appends the counts, the figures and the first of those who need a
 * look to `summary`. Returns what fills class.html, which the overview owns. */
Content *overview_finish(Overview *overview, const char *results_folder, GString *summary);
