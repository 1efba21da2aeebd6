/* The one view of a result: what is said, in which order, and beside which line. The templates
 * render it as a page and at the desk, and feedback.h as text; they decide only how much fits. */
#pragma once

#include "base/template.h"
#include "model/result.h"

/* For student.html. */
Content *result_view(const ExamResult *result);

/* Parts of it, with no listing: the marks alone, an item of its `questions`, and a list of
 * `findings`. */
Content *table_view(const ExamResult *result);
Content *mark_view(const ExamResult *result, const Mark *mark);
Content *findings_view(const ExamResult *result, const GPtrArray *findings);

/* For a marker, so without hints: adds the lists `report`, whose one item is the view of this
 * question alone, and `listings`. If `question` is NULL, it is of the submission as a whole. */
void add_answer_view(Content *page, const ExamResult *result, const char *question);

/* Makes the list that reason.html shows: each open item, with where on the student's page it leads.
 * That is its line, or else its question, or else its file. Only markers' pages are `with_details`.
 */
void add_reasons(Content *content, const ExamResult *result, bool with_details);

/* Makes the list `members`, with the `name` of each, if the result is a group's. */
void add_members(Content *content, const ExamResult *result);
