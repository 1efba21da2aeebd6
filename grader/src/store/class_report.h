/* Everything that is written for one exam's class. Results stream through, and only a few lines of
 * each are kept. The same results give the same bytes. */
#pragma once

#include "platforms/worksheet.h"
#include "store/output_dir.h"

#define FILLED_WORKSHEET "worksheet.csv"

typedef struct {
    Worksheet *worksheet;  /* Borrowed, or NULL. Each result is added to it. */
    bool similar;          /* Also write similar.html. Once it exists, every run updates it. */
    bool excel_fr;         /* Also write grades-fr.csv, likewise. */
    bool has_same_sources; /* Only decisions have changed, so similar.html stays as it is. */
    GPtrArray
        *notices; /* Or NULL. It gets a Message for each file of the teacher's that is moved. */
} ReportOptions;

typedef struct ClassReport ClassReport;

/* `exam_folder` is DIR/<exam>, and `exam` must outlive the report. It fails if a template is
 * missing, and writes nothing. */
ClassReport *class_report_new(const Exam *exam, const char *exam_folder,
                              const ReportOptions *wanted, GError **error);
void class_report_free(ClassReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClassReport, class_report_free)

/* Writes one student's files. Call it in the students' order. */
bool class_report_add(ClassReport *report, const ExamResult *result, GError **error);

/* Writes grades.csv, the class page and the extras, and appends the summary for the terminal. The
 * worksheet goes here too if this is the only exam of the class. */
bool class_report_finish(ClassReport *report, bool is_only_exam, GString *summary, GError **error);

/* Once finished: whether a mark or its feedback differs from the last run's. */
bool class_report_has_changed(const ClassReport *report);

/* Reads a worksheet, and settles its column: see worksheet_choose_column. */
Worksheet *open_worksheet(const char *path, const char *column, GError **error);

/* Writes the filled worksheet. If there is none and marks have changed, moves an old one aside. */
bool publish_worksheet(OutputDir *output, Worksheet *worksheet, bool has_changed, GString *summary,
                       GError **error);
