/* The code that answers one question, cut from a student's files. */
#pragma once

#include "base/template.h"
#include "model/result.h"

/* Adds the list `listings`, with a line's mend and comments under it. Lines that are no part of the
 * answer are `outside`, and are left out unless `has_rest`. Without a question, all lines count. */
void add_excerpt(Content *page, const Exam *exam, const Question *question,
                 const ExamResult *result, bool has_rest);
