/* Gets an exam's plain suites ready for one submission. */
#pragma once

#include "compile/draft.h"
#include "model/record.h"
#include "run/compiled_exam.h"
#include "sandbox/sandbox.h"

/* Puts their library in the box: the compiled exam's, or one compiled with the student's headers.
 * Adds to the record what each question's tests call. False means that the grader itself failed. */
bool install_plain_suites(const CompiledExam *compiled, const Draft *draft, const Sandbox *sandbox,
                          const char *box, Record *record, GError **error);
