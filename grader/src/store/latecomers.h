/* grade --add. A stored result holds its sources, so a marked class can be made into submissions
 * again. They are then marked with the newcomers, and today's rubric and overrides apply to all. */
#pragma once

#include "model/exam.h"

/* Adds the students whose results are in `exam_folder` to `submissions`, which stay sorted. One who
 * is there already keeps the new submission, and is named in `replaced` if that is other work. */
void join_marked_class(GPtrArray *submissions, const Exam *exam, const char *exam_folder,
                       GPtrArray *replaced, GPtrArray *notices);
