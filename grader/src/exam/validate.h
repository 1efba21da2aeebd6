#pragma once

#include "exam/exam.h"

/* Checks that the parts of an exam agree with each other and with its folders. An error's message
 * starts with the line of exam.ini. */
bool exam_validate(const Exam *exam, GError **error);
