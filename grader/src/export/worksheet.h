/* Moodle's grading worksheet, filled in. One worksheet serves all the exams of a class. */
#pragma once

#include "model/result.h"

typedef struct Worksheet Worksheet;

/* Reads and checks a worksheet, in any language. NULL if it is not one. */
Worksheet *worksheet_load(const char *path, GError **error);
void worksheet_free(Worksheet *worksheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worksheet, worksheet_free)

void worksheet_add(Worksheet *worksheet, const Result *result);

/* Call it once all are added. Returns the filled copy, for the caller to free and to write at
 * `path`. Appends to `summary` where that is, and whose grade it lacks. */
GString *worksheet_fill(Worksheet *worksheet, const char *path, GString *summary);
