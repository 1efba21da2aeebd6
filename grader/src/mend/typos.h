/* Typos: small faults of writing whose intent is clear. Where a question has a typo_penalty they
 * are mended and charged for, instead of costing the function. This finds where one seems to
 * be, and lets the compiler choose among the guesses.
 *
 * Where csource/grammar.h and the compiler both find an error, every small change nearby is tried,
 * and those that let the grammar read furthest are kept. The indentation decides among them, and
 * the compiler has the last word on the best few. No guess comes from the reference. */
#pragma once

#include "compile/compiler.h"
#include "mend/error_site.h"
#include "model/record.h"

/* The form of the code is mended before any other remedy, since damage misleads the compiler. Its
 * meaning comes after those that cost nothing. Then what is beyond repair is taken out.
 *
 * Code that compiles may be right however it looks. So the last stage only adds to the draft's
 * `offers`, and mends what is among its `rewrites`. */
typedef enum { TYPOS_OF_FORM, TYPOS_OF_MEANING, TYPOS_BEYOND_REPAIR, TYPOS_THAT_COMPILE } TypoStage;

/* False once a submission has had all the typos that are mended, or if the exam mends none. */
bool may_mend_more(const Draft *draft);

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

/* ---- Trials ----
 *
 * Lets the compiler choose among the guesses at a typo, and keeps the record true of mended code.
 */

/* Returns the first guess that leaves the compiler nothing to say of the site's lines; failing
 * that, the one that leaves least. NULL if none will do, or if `error` is set. The draft ends as it
 * began, except that the unit may have to be compiled again. One that the draft's `rewrites` name
 * comes before all others. */
Guess *choose_guess(const Compiler *compiler, Draft *draft, Unit *unit, const ErrorSite *site,
                    GError **error);

/* Adds the other guesses to the draft's `rivals`, for the tests to choose from. */
void note_rivals(Draft *draft, const ErrorSite *site, const Guess *chosen);

/* Remembers which of a unit's warnings may be no more than the effect of a typo. */
void note_warnings(const Draft *draft, Unit *unit);

/* A missing declaration is no typo, and its warning will not come again once it is supplied. */
void confirm_warnings(const Draft *draft, Unit *unit);

/* Takes the others out of the record for each unit that has changed, so that it is read afresh. */
void withdraw_warnings(Record *record, const Draft *draft);

/* Lists the typos that each question has to answer for. */
void charge_typos(Record *record, const Draft *draft);
