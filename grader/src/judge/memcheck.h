/* Reads Valgrind's XML. */
#pragma once

#include "base/json.h"

/* The errors and fatal signals that are complete in `xml`, which may be any text. Each has `kind`
 * ("Signal" for a signal), `what`, `details` (its further remarks), and `stacks`: lists of frames
 * with `obj`, `fn`, `file` and `line`, all strings. `used` is where the last one ends. */
json_t *memcheck_parse(const char *xml, size_t *used);
