/* Moodle's grading worksheet, filled in. One worksheet serves all the exams of a run: load it
 * before marking, give it to each exam's report in ReportOptions, and finish it after them all. */
#pragma once

#include "base/json.h"

typedef struct Worksheet Worksheet;

/* Reads and checks a worksheet. NULL if it is not one, or if it lies where the filled copy would be
 * written under `results_folder`: the teacher's file is never overwritten. */
Worksheet *worksheet_load(const char *path, const char *results_folder, GError **error);
void worksheet_free(Worksheet *worksheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worksheet, worksheet_free)

/* Notes one student's result. class_report_add calls it. */
void worksheet_add(Worksheet *worksheet, const json_t *result);

/* Writes <results>/<exam>/worksheet.csv, or <results>/worksheet.csv for a class that mixes exams.
 * Appends to `summary` where it is, and who is on one side only. */
bool worksheet_finish(Worksheet *worksheet, GString *summary, GError **error);
