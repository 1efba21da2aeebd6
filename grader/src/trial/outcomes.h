#pragma once

#include "base/json.h"

/* Reads the judge's outcomes into lists of cases, by suite. Fails unless every test of `questions`
 * has a verdict: what goes wrong in the judge is never the student's fault. */
json_t *read_outcomes(const char *path, const GPtrArray *questions, GError **error);
