/* Reads overrides.csv, where a teacher sets marks by hand: student,question,points,comment. */
#pragma once

#include "model/exam.h"
#include "model/overrides.h"
#include "model/remark.h"

/* Reads the file as any spreadsheet saves it. `student_names` holds the exam's students, as
 * strings. A missing file is empty; any mistake is an error that names the file and the line. */
Overrides *overrides_load(const char *path, const Exam *exam, const GPtrArray *student_names,
                          GError **error);

/* Adds a Remark to `notices` for each file of `folder` that looks meant as overrides, by its name,
 * but is not the one at `path`. */
void note_unread_overrides(const char *folder, const char *path, GPtrArray *notices);
