/* An exam as students get it: a folder that marks itself, and holds no answer. */
#pragma once

#include "model/exam.h"

/* Writes build/handout-<exam>.tar.gz. Returns sentences on what was written and left out. */
char *write_handout(const Exam *exam, bool with_programs, GError **error);
