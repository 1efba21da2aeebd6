/* Typos: small faults of writing whose intent is clear. Where a question has a typo_penalty they
 * are mended and charged for, instead of costing the function. This file finds where one seems to
 * be. mend/typo_trials.c lets the compiler choose among the guesses. */
#pragma once

#include "mend/error_site.h"

/* The form of the code is mended before any other remedy, since damage misleads the compiler. Its
 * meaning comes after those that cost nothing. Then what is beyond repair is taken out.
 *
 * Code that compiles may be right however it looks. So the last stage only adds to the draft's
 * `offers`, and mends what is among its `rewrites`. */
typedef enum { TYPOS_OF_FORM, TYPOS_OF_MEANING, TYPOS_BEYOND_REPAIR, TYPOS_THAT_COMPILE } TypoStage;

/* The first site of a unit that has guesses and has not been tried, or NULL. An item that
 * was mended since the unit was compiled has to wait. `effort` adds up the work done
 * for a submission, which is bounded. */
ErrorSite *find_error_site(const Draft *draft, const Unit *unit, TypoStage stage, gsize *effort);
void error_site_free(ErrorSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ErrorSite, error_site_free)

/* How much an object's diagnostics still have against the site's lines. */
int count_complaints(const ErrorSite *site, const Object *object);

/* Fills in what is to be said of the guess that was chosen, before it is made. */
void describe_guess(const ErrorSite *site, const Guess *guess);

/* ---- Who answers for a typo (owners.c) ---- */

/* Whether a question that runs this item has its typos mended. */
bool may_mend(const Draft *draft, const Copy *copy, const Item *item);

/* The Typos that were mended in the code that a question runs. */
GPtrArray *typos_of(const Draft *draft, const Question *question);
