/* examiner new: the four folders of an exam, from an example in grader/templates/new-exam/ or from
 * an exercise that the teacher already has. */
#pragma once

#include "author/new/parts.h"
#include "base/list.h"

#define EXAM_FOLDERS TEXTS("subject", "reference", "student_template", "tests")

typedef struct {
    const char *name;
    const char *root;
    const char *example;
    const Exercise *exercise; /* If it is not NULL, it takes the place of the example. */
} NewExam;

/* Makes all of it or none. */
bool make_exam(const NewExam *exam, GError **error);
