/* A stub is known by what it does: an answer that does no better than a constant one, leaks
 * counted, earns nothing. An answer that passes every test cleanly is never tried. */
#pragma once

#include "mend/rebuild.h"

/* Marks as `idle` the passes that a constant answer would have too. False means the grader's own
 * fault. */
bool find_stubs(const TestContext *context, Record *record, GError **error);
