/* The second half of scoring: from what the tests gave to what the student gets. */
#pragma once

#include "model/ledger.h"
#include "model/result.h"

/* Gives a result its points, totals, comments, queue and status. It starts from what the tests
 * gave, so it may be called again, and on a result that was read back. `ledger` may be NULL. */
void apply_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger);
