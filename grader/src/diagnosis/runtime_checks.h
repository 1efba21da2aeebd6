/* Places runtime checks in a student's functions. Each variable, cell, member, divisor and call
 * becomes a macro of templates/student/runtime_checks.h, which has host/runtime_check.c look at it
 * first:
 *
 *   t[i]   becomes   __CELL(7, __SEE(t) __SEE(i), 1, t, t, __VARIABLE(8, ..., i))
 *
 * The compiler so supplies the types and sizes, and Valgrind knows what has a value. If the result
 * does not compile, the student only goes without the details. */
#pragma once

#include "compile/draft.h"
#include "diagnosis/functions.h"
#include "model/record.h"

/* What a runtime check watches. Its number is its index in the list. */
typedef struct {
    const ParsedFunction *parsed;
    const Node *node;
} Site;

/* Returns the Edits that place runtime checks in ParsedFunctions of a draft, and appends to
 * `sites`. They go only on `lines`, which lists "file:line", unless that is NULL. */
GPtrArray *place_runtime_checks(const Draft *draft, const GPtrArray *functions,
                                const GPtrArray *lines, GPtrArray *sites);

/* ---- The report ----
 *
 * Puts what a runtime check saw into words, and those into the findings of the run that counts. */

/* The file that the compiler believes a stand-in to come from. */
#define STAND_IN_FILE "stand-in"

/* What is left to explain in a run. A runtime check ends its test, so it explains one fault of
 * each: the others take another round. */
typedef struct {
    const TestRun *run;
    GPtrArray *explained; /* Finding */
    GPtrArray *tests;     /* Names: the few that are worth watching, one for each place. */
    GPtrArray *lines;     /* Names, as "file:line": the places. */
} Inquest;

Inquest inquest_open(const TestRun *run);
void inquest_clear(Inquest *inquest);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inquest, inquest_clear)

/* `retried` lists the Outcomes of its tests with runtime checks at these Sites. Only the words and
 * places of the run's findings change, and causes are added: nothing that a mark depends on.
 * Returns whether another round may explain more. */
bool inquest_hear(Inquest *inquest, const GPtrArray *retried, const GPtrArray *sites);

/* Moves the findings whose place would mean nothing to the student: from a stand-in to the
 * question's own function, and from wherever time ran out to the loop. A fault that several tests
 * meet gets the words of the first, so that it is told once. */
void settle_places(const TestRun *run, const GPtrArray *functions, const char *file);

/* Takes the crashes and timeouts out of the tests that passed all the same. */
void forget_harmless_endings(const TestRun *run);
