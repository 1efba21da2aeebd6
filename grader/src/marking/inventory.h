/* The names that an exam's own files define and use, learnt by compiling them; and whether each
 * fixture can take effect among those names. */
#pragma once

#include "run/compiled_exam.h"

/* Writes the compiled exam's signatures. Adds a sentence to `faults` for each fixture that could
 * not work, and to `doubts` for each fixture, or part of one, that nothing uses. */
bool take_inventory(const CompiledExam *compiled, GPtrArray *faults, GPtrArray *doubts,
                    GError **error);
