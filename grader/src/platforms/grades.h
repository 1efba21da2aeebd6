/* platforms/ turns results into files for other programs, and writes none itself: the sheet of
 * grades here, and for the platforms worksheet.h and feedback_zip.h.
 *
 * grades.csv has a row for each person, so one for each member of a group. The columns of a policy
 * come after `notes`, and only if the class uses it. With ';' as the separator, the sheet is
 * written for a French Excel: with a byte order mark, decimal commas and CRLF. */
#pragma once

#include "model/result.h"

typedef struct Grades Grades;

/* `exam` must outlive the sheet. */
Grades *grades_new(const Exam *exam, char separator);
void grades_free(Grades *grades);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Grades, grades_free)

void grades_add(Grades *grades, const ExamResult *result);

/* The whole sheet, for the caller to free. */
GString *grades_text(const Grades *grades);
