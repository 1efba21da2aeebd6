/* similar/ finds the pairs of students whose code is too much alike. It informs the teacher and
 * never changes a mark. phrases.c cuts code into pieces that renaming does not change, likeness.c
 * ranks the pairs by the rare pieces that they share, and this file makes the page. */
#pragma once

#include "model/result.h"
#include "page/template.h"

typedef struct Similar Similar;

/* Reads the exam's template and given code, which are left out of the comparison. */
Similar *similar_new(const Exam *exam);
void similar_free(Similar *similar);

/* `link` is the address of the student's page. */
void similar_add(Similar *similar, const Result *result, const char *link);

/* Call it once all are added. Appends the closest pairs to `summary`, tells `class_page` how many
 * there are, and returns a new Content for similar.html. */
Content *similar_finish(Similar *similar, Content *class_page, GString *summary);
