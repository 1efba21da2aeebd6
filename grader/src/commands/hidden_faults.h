/* A stand-in can hide a fault that the tests of its own question never reach. Then a later question
 * passes a test with stand-ins, and fails it as written, although all that it calls has passed.
 * That test is added to the question whose function is at fault, so the fault costs, and once. */
#pragma once

#include "commands/rebuilding.h"

/* Comes after the search for slips, which knows only a question's own tests. False means the
 * grader's own fault. */
bool place_hidden_faults(const Workshop *workshop, Record *record, GError **error);
