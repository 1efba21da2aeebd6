/* mend/ says how to change a draft so that it builds, with each fault costing the function
 * that it is in and nothing else. It runs no process and changes nothing. Each function here reads
 * the draft, and the diagnostics of the last compilation, and returns a Repair: a list of Edits,
 * with what to tell the student and the teacher. mend/build.c makes the repair, compiles
 * again, and asks for the next. A new kind of repair is one more function here, and one more of its
 * remedies. */
#pragma once

#include "mend/repair.h"

/* Ends the new name of a definition that the reference's has replaced. */
#define REPLACED_SUFFIX "_replaced"

/* ---- From the text alone (tidying.c) ---- */

/* Notes absent files, points each #include at the file that it means, and drops those that lead
 * outside the submission. */
Repair *vet_files(const Draft *draft);

/* Frees one answer that a misplaced closing brace has put inside another function. */
Repair *release_nested_answer(const Draft *draft);

/* Removes scratch mains and rival copies of answers, and makes the answers public. */
Repair *clear_rivals(const Draft *draft);

/* Where two of a program's compiled Units define the same helper, lets each keep its own. */
Repair *separate_namesakes(const Draft *draft, const GPtrArray *units);

/* ---- Habits that cost nothing (portability.c) ---- */

/* Makes plain `inline` work, and takes out what would switch the grader's checks off. */
Repair *make_portable(const Draft *draft);

/* Supplies what code written for Windows expects, from grader/templates/student/windows/.
 * Its functions are always at hand, and its types come with its headers. NULL if they cannot be
 * read. */
Repair *adapt_windows(const Draft *draft, GError **error);

/* Makes a function that can reach its closing brace return an uninitialised value there, since it
 * often seems to work by luck. Valgrind then reports it if the caller uses the value. */
Repair *close_open_endings(const Draft *draft);

/* ---- From a unit's diagnostics ---- */

/* A remedy returns a Repair that changes nothing if it does not apply. */
typedef Repair *(*Remedy)(const Draft *draft, const Unit *unit);

/* Supplies the headers, prototypes or include guards that a unit lacks (supply.c). */
Repair *supply_declarations(const Draft *draft, const Unit *unit);

/* Has a unit read a header before its own file. */
void include_in_prelude(Repair *repair, const Unit *unit, const char *header);

/* Corrects a wrong prototype, or retires an answer that has a wrong signature (signatures.c). */
Repair *settle_signatures(const Draft *draft, const Unit *unit);

/* These set aside the cause of a unit's first error, or put a missing `;` after a declaration
 * (error_source.c). The first does so only for damage that also misleads the compiler elsewhere. */
Repair *remove_damage(const Draft *draft, const Unit *unit);
Repair *remove_first_error(const Draft *draft, const Unit *unit);

/* Sets a whole file aside. */
Repair *abandon_unit(const Draft *draft, const Unit *unit);

/* ---- Questions that ask for constants or types (definitions.c) ---- */

/* Removes what keeps a probe from compiling, but not its definition, unless that was replaced. */
Repair *clear_probes_way(const Draft *draft, const Unit *probe, bool is_replaced);

/* Explains a probe that does not compile. Where the exam has no reference, it is abandoned. */
Repair *blame_definition(const Draft *draft, const Unit *probe, bool has_reference,
                         Message **complaint);

/* A definition answers for an error in the student's own files only if replacing it ends that
 * error. So the first two are asked before it is replaced, and the third once all is compiled
 * again. */
GPtrArray *first_errors(const Draft *draft);
int line_of_definition(const Draft *draft, const Question *question);
Repair *note_replacement(const Draft *draft, const Question *question, int line,
                         const GPtrArray *errors_before);

/* Renames the student's declarations of a question's names, and inserts the reference's. With
 * `keeps_members`, a struct also keeps the members that the student's code may rely on. */
Repair *replace_definition(const Draft *draft, const Question *question, const Source *reference,
                           bool keeps_members);
