/* The second half of scoring: from what the tests gave to what the student gets. */
#pragma once

#include "model/ledger.h"
#include "model/result.h"

/* Gives a result its points, receipts, comments, queue and status. It starts from what the tests
 * gave, so it may be called again, and on a result that was read back. Without a `ledger` the
 * result is no class's, and so the exam's late policy does not apply either. */
void apply_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger);

/* ---- Active decisions ----
 *
 * Which decisions bear on a result, and what they leave in its queue. */

/* Lists them in the result, each with its standing, and adds an item for what is not applied. */
void gather_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger);

/* Whether its question is still the one that it was made on, and its points on the same scale. */
bool fits_rubric(const Decision *decision, const Exam *exam);

/* The first that is applied on the same matter as `matter`, or NULL. */
const Decision *applied_decision(const ExamResult *result, const Decision *matter);

/* Closes the items that were dealt with, and sets the reasons and the status from the rest. */
void settle_queue(ExamResult *result);
