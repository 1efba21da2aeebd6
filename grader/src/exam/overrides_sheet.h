/* Reads overrides.csv, where a teacher decides by hand: student,question,points,adjust,comment. */
#pragma once

#include "model/decision.h"
#include "model/exam.h"

/* Reads the file as any spreadsheet saves it, into a Change with a Decision for each row. A row's
 * id depends on what it says alone. `student_names` holds the exam's students, as strings. A
 * missing file is empty; any mistake is an error that names the file and the line. */
Change *overrides_load(const char *path, const Exam *exam, const GPtrArray *student_names,
                       GPtrArray *notices, GError **error);

/* Adds a Message to `notices` for each file of `folder` that looks meant as overrides, by its name,
 * but is not the one at `path`. */
void note_unread_overrides(const char *folder, const char *path, GPtrArray *notices);
