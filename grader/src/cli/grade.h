/* What `grade` and `cases` share. */
#pragma once

#include "store/grading.h"

/* Marks the class, says how it went, and returns the exit status. */
int run_grading(GradeOptions *options);
