/* store/ keeps a marked class on disk. This is `examiner grade`: intake, then marking, then scores
 * and reports. Everything that the teacher typed is checked before any code runs. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* docs/teachers.md says what each option does. */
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
    gboolean replace;
    gboolean force;
    gboolean no_sandbox;
    gboolean similar;
    gboolean excel_fr;
    char *again; /* An exam whose marked class is to be marked again, with no newcomer; or NULL. */
    GStrv operands; /* The one that there is: the submissions. With `again`, it is not read. */
} GradeOptions;

/* What the teacher is told of a run. */
typedef struct {
    const char *sandbox;     /* NULL if marking has not begun. */
    GString *classes;        /* A few lines on each. */
    GPtrArray *notices;      /* Message: what was left out, merged or replaced. */
    GPtrArray *on_decisions; /* Message: the policies, and what does not count as it was meant. */
    GPtrArray *warnings;     /* Message: on the exams and the machine. */
    int handed_in, marked, errors;
} GradeSummary;

/* Completes `options` with what earlier runs were given. The caller clears the summary, whether or
 * not this succeeds. */
bool grade_class(GradeOptions *options, GradeSummary *summary, GError **error);
void grade_summary_clear(GradeSummary *summary);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GradeSummary, grade_summary_clear)
