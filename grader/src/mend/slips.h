/* Proposes the small changes that might put a function's logic right. Nothing here knows what the
 * function should do, or has seen the reference: only the tests can tell whether a proposal is a
 * mend.
 *
 * csource/tree.c reads the function, the rows of mistakes.def look at each of its nodes,
 * and slip_variants.c writes many proposals into one file, so that they are compiled together. */
#pragma once

#include "compile/draft.h"
#include "mend/mistakes.h"
#include "model/edit.h"

/* `visible` lists the Sources that the function's file includes, and its own. NULL if the function
 * cannot be read. */
Suspect *suspect_new(const char *file, const Source *source, const Item *function,
                     const GPtrArray *visible);
void suspect_free(Suspect *suspect);

bool suspect_holds(const Suspect *suspect, const Edit *edit);

/* Whether there is an answer to mend. With less, a change would be the answer itself. */
bool is_an_attempt(const Suspect *suspect);

/* The Suspects of a question: its functions and those that they reach in these Units, but for the
 * template's and those that stand-ins replace. There are none unless each of its functions is an
 * attempt at an answer. */
GPtrArray *find_suspects(const Draft *draft, const Question *question, const GPtrArray *units,
                         bool with_stand_ins);

/* The Slips of these Suspects, the likeliest first. `complaints` is what the failed tests said: a
 * word in a string may be respelt as it is there. None is less likely than `rarest`. */
GPtrArray *propose_slips(const GPtrArray *suspects, const char *complaints, Likelihood rarest);

/* Whether two lists of Edits touch the same text, so that they cannot both be made. */
bool edits_overlap(const GPtrArray *some, const GPtrArray *others);

/* ---- Variants ----
 *
 * Writes many variants of a file's functions into one text, so that one run of the compiler serves
 * them all. Only the condition, value or statement that a variant changes is written again:
 *
 *     while (__variant == 1 ? (i <= n) : __variant == 2 ? (i > n) : (i < n))
 *
 * The host says which variant a process is to be, and counts its steps: each turn of a loop and
 * each call is one. Variant 0 is the code as it was written. */

/* The compiler places each variant's own code in a file of this name, followed by its number. */
#define VARIANT_FILE "variant "

/* `variants` holds a list of Edits in the Suspects for each number from 1, or NULL to leave that
 * number out. The text keeps the copy's insertions, and is the caller's to free. */
char *write_variants(const Copy *copy, const GPtrArray *suspects, const GPtrArray *variants);

/* ---- Constant answers ----
 *
 * The bodies that a function could have if it computed nothing. Only the tests
 * can tell whether an answer does better than one of them. */

/* The Suspect for an answer's function, for the caller to free. NULL unless the text that is read
 * here is surely the one that was compiled. */
Suspect *suspect_of_answer(const Draft *draft, const Answer *answer);

/* Whether a function names no parameter and no global variable, and calls nothing. */
bool computes_nothing(const Draft *draft, const Tree *tree);

/* Whether it has parameters, and yet what it does cannot depend on them or on anything else. It may
 * store through one, give one back as it came, and call what depends only on its arguments. */
bool ignores_input(const Draft *draft, const Tree *tree);

/* Whether it never names one of its pointers or arrays. */
bool ignores_data(const Draft *draft, const Tree *tree);

/* Whether it has no loop, and calls nothing but to compare or copy a string. */
bool runs_straight(const Draft *draft, const Tree *tree);

/* Whether it returns a total that outlives the call, and that nothing in its file starts anew. */
bool keeps_total(const Draft *draft, const Tree *tree);

/* Whether it tells its cases apart by several numbers or strings, other than 0 and 1. */
bool looks_up_input(const Tree *tree);

/* Whether a program at most reads its input, stores it, and prints some fixed words. Code in a
 * comment or a macro is more than that. */
bool only_reads(const Source *source);

/* Edits, each of which gives the function such a body. The first few are alike for any function,
 * and the others are made of the constants and parameters that it gives itself. Some will not
 * compile. */
GPtrArray *constant_bodies(const Draft *draft, const Answer *answer, const Suspect *suspect);
