/* What is kept of each result to describe the class, on its page and in the terminal. */
#pragma once

#include "base/json.h"
#include "model/exam.h"

typedef struct Overview Overview;

Overview *overview_new(const Exam *exam);
void overview_free(Overview *overview);

/* `link` is the address of the student's page. */
void overview_add(Overview *overview, const json_t *result, const char *link);

/* A new view for the template class.html. */
json_t *overview_view(const Overview *overview);

/* Appends the view's counts and figures, and the first of those who need a look. */
void overview_summarise(const json_t *view, GString *summary);
