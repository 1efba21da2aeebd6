/* The command line of `examiner grade`. docs/marking.md says what each option does. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *output;
    char *exam;
    char *exams;
    char *worksheet;
    char *column;
    char *class_list;
    int workers;
    gboolean is_class;
    gboolean is_student;
    gboolean add;
    gboolean force;
    gboolean no_sandbox;
    gboolean similar;
    gboolean excel_fr;
    GStrv operands; /* The one that there is: the submissions. */
} GradeOptions;

bool read_grade_options(GradeOptions *options, GStrv words, GError **error);
void grade_options_clear(GradeOptions *options);
