/* The marks that a teacher sets by hand, in overrides.csv: student,question,points,comment. */
#pragma once

#include "model/exam.h"

typedef struct {
    double points;
    char *comment; /* Never NULL. */
    int line;
} Override;

typedef struct Overrides Overrides;

/* Reads the file as any spreadsheet saves it. `student_names` holds the exam's students, as
 * strings. A missing file is empty; any mistake is an error that names the file and the line. */
Overrides *overrides_load(const char *path, const Exam *exam, const GPtrArray *student_names,
                          GError **error);
void overrides_free(Overrides *overrides);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Overrides, overrides_free)

/* NULL if that mark is not overridden. `overrides` may be NULL. */
const Override *overrides_find(const Overrides *overrides, const char *student,
                               const char *question_id);
