/* export/ turns Results into files for other programs, and writes none itself: the sheet of grades
 * here, and for Moodle worksheet.h and feedback_zip.h.
 *
 * grades.csv is made a row at a time. With ';' as the separator, it is written for a French Excel:
 * with a byte order mark, decimal commas and CRLF. */
#pragma once

#include "model/result.h"

/* A new sheet that holds the header. */
GString *grades_new(const Exam *exam, char separator);

void grades_add(GString *sheet, const Exam *exam, const Result *result, char separator);
