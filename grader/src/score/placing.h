/* Where a reason for a review leads: to which question, and to which line. */
#pragma once

#include "model/result.h"

/* Gives each item of a scored result its question, file and line, as far as they can be told. */
void place_items(ExamResult *result, const Exam *exam);
