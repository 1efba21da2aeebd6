/* Finds the definition that counts for each name that the exam asks for. A student may have put it
 * in another file, or left the template's stub beside it. */
#pragma once

#include "compile/draft.h"
#include "csource/call_graph.h"

/* Lists the draft's answers the first time, and finds the home of each in the text as it stands. */
void find_answers(Draft *draft);

/* What a question means by a name that it defines. With no question, any name but main. */
Answer *answer_for(const Draft *draft, const Question *question, const char *name);

/* The Answers that a question is made of. */
GPtrArray *answers_of(const Draft *draft, const Question *question);

/* Adds to `ids` the questions, other than `asker`, whose answers define this name. */
void add_owners(GPtrArray *ids, const Exam *exam, const Question *asker, const char *name);

/* Whether a file holds the main of one of the exam's programs. */
bool is_main_file(const Exam *exam, const char *file);

/* Whether an item defines a function or variable of this name. */
bool item_defines(const Item *item, const char *name);

/* Whether an item is the template's stub; is of the type required, as spelled; or at least is a go
 * at the answer, and not a helper that happens to have its name. */
bool is_stub(const Answer *answer, const Copy *copy, const Item *item);
bool has_required_type(const Answer *answer, const Copy *copy, const Item *item);
bool resembles_answer(const Answer *answer, const Copy *copy, const Item *item);

/* A file's first written definition of an answer, or else its stub. NULL if it has neither, or if
 * `copy` is NULL. */
const Item *answer_item(const Answer *answer, const Copy *copy);

/* The answer's item if only the compiler can tell whether it has the required type; or NULL. */
const Item *item_to_check(const Draft *draft, const Answer *answer);

/* The Loss of an answer that was found to have another signature, or NULL. */
const Loss *retirement_of(const Draft *draft, const Answer *answer);

/* Whether a function's body was replaced by a call that reports it missing. */
bool is_set_aside(const Item *item);

/* The compiled unit that defines an answer, or NULL. */
Unit *unit_of_answer(const Draft *draft, const Answer *answer);

/* Whether an answer is compiled, and neither set aside nor of a wrong type. */
bool is_usable(const Draft *draft, const Answer *answer);

/* A gate whose data is an Exam. What a question defines is that question's concern. */
Gate stop_at_answers;

/* The file that has, or should have, one of the names that a question asks for. */
const char *file_of_answer(const Draft *draft, const Question *question, const char *name);

/* Starts a walk at each name that a question asks for, where the student has it. */
void walk_enter_question(GraphWalk *walk, const Draft *draft, const Question *question);

/* ---- Choosing ---- */

/* The Copies to compile for the wanted questions. For a whole exam, those are each of its C files
 * and the helpers that they call. */
GPtrArray *select_files(const Draft *draft);

/* Whether a function that a plain suite defines takes the place of the C library's. */
bool is_mock(const Exam *exam, const char *name);
