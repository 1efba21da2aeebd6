#pragma once

#include "model/record.h"

/* Reads the judge's Outcomes. Fails unless every test of `questions` has one: what goes wrong in
 * the judge is never the student's fault. */
GPtrArray *read_outcomes(const char *path, const GPtrArray *questions, GError **error);
