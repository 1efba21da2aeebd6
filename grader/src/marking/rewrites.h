/* Code that compiles is tested as written, first. If it falls short, and has what looks like a typo
 * (`a =! b`, text joined with +), it is built again with that mended. Those runs join its record,
 * each with the typos that it pays for, and count only if they earn more.
 *
 * Where a typo that does not compile has several repairs, the tests choose among those too. */
#pragma once

#include "compile/draft.h"
#include "model/record.h"

/* The lists of a draft's `offers` to build with, in turn. They do not own their names. */
GPtrArray *choose_rewrites(const GPtrArray *offers, const Record *written);

/* Leaves in a record that is not run yet only the questions that may gain, and in their `typos`
 * only the new ones. */
void keep_rewritten(Record *rewritten, const Record *written);

/* Moves the runs of the one record to the other. */
void adopt_runs(Record *written, Record *rewritten);

/* The names of a draft's rivals that are worth a build: those in code that gives a wrong answer. */
GPtrArray *choose_rivals(const Draft *draft, const Record *record);

/* Leaves in a record that is not run yet only the questions that gave a wrong answer. */
void keep_failing(Record *rival, const Record *written);

/* How many more tests pass, with no slip mended, in the questions that the first record has. */
int count_gains(const Record *rival, const Record *written);
