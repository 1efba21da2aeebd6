/* From one student's bundle to their submission. */
#pragma once

#include "intake/bundle.h"
#include "model/submission.h"

/* The one exam that the files show, or NULL if they show none or several. */
const Exam *exam_shown(const Bundle *bundle);

/* Finds the student's exam and files, and says what is missing. `majority` is the exam that most of
 * the class took, or NULL. */
Submission *enrol(const char *student, const Bundle *bundle, const Exam *majority);
