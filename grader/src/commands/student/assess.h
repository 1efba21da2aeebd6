#pragma once

#include "commands/student/selection.h"

/* Marks `only`, or every question if it is NULL. Returns the result (docs/results.md), with the
 * marker's `warnings`; NULL if it could not be marked or was interrupted. */
json_t *assess_work(const Work *work, const Question *only, GError **error);
