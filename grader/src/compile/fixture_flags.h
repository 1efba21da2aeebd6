/* GCC works out some calls in place, or turns printf into puts, and a fixture would miss them. */
#pragma once

#include "model/exam.h"

/* Appends the flags that keep each call to a function that one of the exam's fixtures defines. */
void append_fixture_flags(GString *flags, const Exam *exam);
