#pragma once

#include "base/json.h"
#include "commands/student/selection.h"
#include "model/result.h"

/* Marks `only`, or every question if it is NULL. Returns the result (docs/results.md), with the
 * marker's `warnings`; NULL if it could not be marked or was interrupted. */
Result *assess_typed(const Work *work, const Question *only, GError **error);
json_t *assess_work(const Work *work, const Question *only, GError **error);
bool has_full_marks(const json_t *result);
