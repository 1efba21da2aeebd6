/* The page of similar submissions. It informs the teacher and never changes a mark. */
#pragma once

#include "model/exam.h"
#include "report/student_files.h"

typedef struct Similar Similar;

/* Reads the exam's template and given code, which are left out of the comparison. */
Similar *similar_new(const Exam *exam, GError **error);
void similar_free(Similar *similar);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Similar, similar_free)

/* `stem` names the student's files, from which the sources of close pairs are read again. */
void similar_add(Similar *similar, const json_t *result, const char *stem);

/* A new view for the template similar.html. */
json_t *similar_view(Similar *similar, const StudentFiles *files);

/* Appends the closest pairs of a view. */
void similar_summarise(const json_t *view, GString *summary);
