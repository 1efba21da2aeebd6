/* Which exam a student took. */
#pragma once

#include "intake/bundle.h"

/* The one exam that the files show, or NULL if they show none or several. */
const Exam *exam_shown(const Bundle *bundle);

/* The likeliest exam, given the one that most of the class took, which may be NULL. */
const Exam *exam_likeliest(const Bundle *bundle, const Exam *majority);

/* Whether the student worked on the files of an exam. */
bool shows_work_on(const Bundle *bundle, const Exam *exam);
