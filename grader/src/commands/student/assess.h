#pragma once

#include "commands/student/selection.h"
#include "model/result.h"

/* Marks `only`, or every question if it is NULL. The marker's warnings are among the result's
 * reasons. NULL if it could not be marked or was interrupted. */
Result *assess_work(const Work *work, const Question *only, GError **error);
bool has_full_marks(const Result *result);
