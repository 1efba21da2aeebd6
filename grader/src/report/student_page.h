/* A ExamResult, rearranged for the template student.html. */
#pragma once

#include "base/template.h"
#include "model/result.h"

Content *student_page(const ExamResult *result);

/* Makes the list that reason.html shows: each open item, with where on the student's page it leads.
 * That is its line, or else its question, or else its file. Only markers' pages are `with_details`.
 */
void add_reasons(Content *content, const ExamResult *result, bool with_details);

/* Makes the list `members`, with the `name` of each, if the result is a group's. */
void add_members(Content *content, const ExamResult *result);
