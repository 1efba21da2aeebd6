/* Puts what a witness saw into words, and those into the findings of the run that counts. */
#pragma once

#include "diagnosis/witnesses.h"
#include "model/record.h"

/* The file that the compiler believes a stand-in to come from. */
#define STAND_IN_FILE "stand-in"

/* The names of the few tests of a run that are worth watching: one for each place of a fault. */
GPtrArray *tests_to_watch(const TestRun *run);

/* `retried` lists their Outcomes with witnesses at these Sites. Only the words and places
 * of the run's findings change, and causes are added: nothing that a mark depends on. */
void hear_testimonies(const TestRun *run, const GPtrArray *retried, const GPtrArray *sites);

/* Moves the findings whose place would mean nothing to the student: from a stand-in to the
 * question's own function, and from wherever time ran out to the loop. */
void settle_places(const TestRun *run, const GPtrArray *passages, const char *file);

/* Takes the crashes and timeouts out of the tests that passed all the same. */
void forget_harmless_endings(const TestRun *run);
