/* similar/ finds the pairs and groups of students whose code is too much alike. It informs the
 * teacher and never changes a mark.
 *
 * live.c drops dead code, with the help of pieces.c and constants.c. ngrams.c cuts the rest into
 * n-grams that renaming does not change. similarity.c ranks pairs by the rare n-grams that they
 * share. similar.c leaves out those that the exam gives, joins the pairs into groups, and makes the
 * page. */
#pragma once

#include "base/template.h"
#include "model/result.h"

typedef struct Similar Similar;

/* Reads the exam's template and given code, which are left out of the comparison. */
Similar *similar_new(const Exam *exam);
void similar_free(Similar *similar);

/* `link` is the address of the student's page. */
void similar_add(Similar *similar, const ExamResult *result, const char *link);

/* Call it once all are added. Appends the first groups to `summary`, tells `class_page` how many
 * there are, and returns a new Content for similar.html. */
Content *similar_finish(Similar *similar, Content *class_page, GString *summary);
