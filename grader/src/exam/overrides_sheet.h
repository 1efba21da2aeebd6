/* Reads overrides.csv, where a teacher sets marks by hand: student,question,points,comment. */
#pragma once

#include "model/exam.h"
#include "model/overrides.h"

/* Reads the file as any spreadsheet saves it. `student_names` holds the exam's students, as
 * strings. A missing file is empty; any mistake is an error that names the file and the line. */
Overrides *overrides_load(const char *path, const Exam *exam, const GPtrArray *student_names,
                          GError **error);
