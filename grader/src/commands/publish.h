/* Everything that is written for one exam's class. Results stream through, and only a few lines of
 * each are kept. The same results give the same bytes. */
#pragma once

#include "export/worksheet.h"
#include "model/exam.h"

typedef struct {
    Worksheet *worksheet; /* Borrowed, or NULL. See worksheet.h. */
    bool similar;         /* Also write similar.html. */
    bool excel_fr;        /* Also write grades-fr.csv. */
} ReportOptions;

typedef struct ClassReport ClassReport;

/* `exam_folder` is DIR/<exam>, and `exam` must outlive the report. Call it before marking: it fails
 * if a template or a program that `options` needs is missing. It writes nothing. */
ClassReport *class_report_new(const Exam *exam, const char *exam_folder,
                              const ReportOptions *options, GError **error);
void class_report_free(ClassReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassReport, class_report_free)

/* Writes one student's files. Call it in the students' order, from one thread at a time. */
bool class_report_add(ClassReport *report, const json_t *result, GError **error);

/* Writes grades.csv, the class page and the extras, removes the files of students who are gone,
 * and appends the closing summary for the terminal. */
bool class_report_finish(ClassReport *report, GString *summary, GError **error);
