/* Which decisions bear on a result, and what they leave in its queue. */
#pragma once

#include "model/ledger.h"
#include "model/result.h"

/* Lists them in the result, each with its standing, and adds an item for what is not applied. */
void gather_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger);

/* The first that is applied on the same matter as `matter`, or NULL. */
const Decision *applied_decision(const ExamResult *result, const Decision *matter);

/* Closes the items that were dealt with, and sets the reasons and the status from the rest. */
void settle_queue(ExamResult *result);
