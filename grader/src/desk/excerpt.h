/* The code that answers one question, cut from a student's files. */
#pragma once

#include "base/template.h"
#include "model/result.h"

/* Goes over the `listings` of add_answer_view. Lines that are no part of the answer are `outside`,
 * and are left out unless `has_rest`. Without a question, all lines count. */
void cut_to_answer(Content *page, const Exam *exam, const Question *question,
                   const ExamResult *result, bool has_rest);
