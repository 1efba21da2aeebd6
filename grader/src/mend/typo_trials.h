/* Lets the compiler choose among the guesses at a typo, and keeps the record true of mended code.
 */
#pragma once

#include "compile/compiler.h"
#include "mend/typos.h"
#include "model/record.h"

/* Returns the first guess that leaves the compiler nothing to say of the site's lines; failing
 * that, the one that leaves least. NULL if none will do, or if `error` is set. The draft ends as it
 * began, except that the unit may have to be compiled again. */
Guess *choose_guess(const Compiler *compiler, Draft *draft, Unit *unit, const ErrorSite *site,
                    GError **error);

/* Remembers which of a unit's warnings may be no more than the effect of a typo. */
void note_warnings(const Draft *draft, Unit *unit);

/* A missing declaration is no typo, and its warning will not come again once it is supplied. */
void confirm_warnings(const Draft *draft, Unit *unit);

/* Takes the others out of the record for each unit that has changed, so that it is read afresh. */
void withdraw_warnings(Record *record, const Draft *draft);

/* Lists the typos that each question has to answer for. */
void charge_typos(Record *record, const Draft *draft);
