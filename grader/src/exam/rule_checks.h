/* A rule that is misspelt or misplaced would never be broken, so it is refused. */
#pragma once

#include "model/exam.h"

/* An error's message starts with a line of exam.ini. */
bool check_rule_settings(const Exam *exam, GError **error);
