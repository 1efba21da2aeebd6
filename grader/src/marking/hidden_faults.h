/* A stand-in can hide a fault that the tests of its own question never reach. Then a later question
 * passes a test with stand-ins, and fails it with a function of the student's that has passed all
 * its own. That test is added to the question whose function is at fault, so the fault costs, and
 * once. */
#pragma once

#include "mend/rebuild.h"

/* False, from either, means the grader's own fault. */

/* Adds a run to each question that calls both faulty answers and sound ones. Only the faulty ones
 * have stand-ins in it. */
bool add_mixed_runs(const TestContext *context, Record *record, GError **error);

/* Comes after the search for slips, which knows only a question's own tests. */
bool place_hidden_faults(const TestContext *context, Record *record, GError **error);
