/* No exam marks anyone before it has marked its own reference. That finds what could not take
 * effect and what nobody could pass, and shows what the reference itself does, which then costs
 * nobody. An exam that passes is not checked again until its compiled exam changes. */
#pragma once

#include "model/record.h"
#include "model/submission.h"
#include "run/compiled_exam.h"

typedef struct {
    /* Marks the reference as any answer is marked, once it has given the plain tests their
     * Baselines. The judge logs to the file `misuses`. NULL if that fails. */
    Record *(*mark)(const Submission *reference, const char *misuses, const void *data,
                    GError **error);
    const void *data;
    bool is_sandboxed; /* What passes without the sandbox may fail in it. */
} Checker;

/* Completes the compiled exam. Adds a message to `warnings` for what is harmless, and fails, naming
 * the place and the remedy, for the rest. */
bool check_exam(CompiledExam *compiled, Checker checker, GPtrArray *warnings, GError **error);

/* ---- The inventory ----
 *
 * The names that an exam's own files define and use, learnt by compiling them; and whether each
 * fixture can take effect among those names. */

/* Writes the compiled exam's signatures. Adds a sentence to `faults` for each fixture that could
 * not work, and to `doubts` for each fixture, or part of one, that nothing uses. */
bool take_inventory(const CompiledExam *compiled, GPtrArray *faults, GPtrArray *doubts,
                    GError **error);
