/* diagnosis/ says why a question fails, in the student's own names. It only starts once something
 * has failed, and changes no mark.
 *
 * Likely mistakes are recognised from the text alone. runtime_checks.h prepares a copy of the code
 * that watches itself, and puts what that saw into words. Both read the functions picked here. */
#pragma once

#include "csource/tree.h"
#include "mend/mistakes.h"
#include "model/exam.h"

/* One of the student's functions. */
typedef struct {
    const char *file;
    Tree *tree;
    bool is_asked_for; /* The question defines it. */
} ParsedFunction;

void function_free(ParsedFunction *parsed);

/* The ParsedFunctions in these Copies that answer a question, and those that they reach. The
 * answers to other questions are only entered `with_others`. */
GPtrArray *find_functions(const GPtrArray *copies, const Exam *exam, const Question *question,
                          bool with_others);

/* The loop that code which ran out of time on this line was probably caught in; or NULL. `function`
 * receives its function. */
const Node *endless_loop_at(const GPtrArray *functions, const char *file, int line,
                            const ParsedFunction **parsed);

/* The one loop that does more than count, if there is just one; or NULL. */
const Node *only_open_loop(const GPtrArray *functions, const ParsedFunction **parsed);

/* ---- Likely mistakes ----
 *
 * Recognises the mistakes that every beginner makes, in the code as it was handed in. A rule keeps
 * quiet where right code could look the same. */

/* A new list of Findings, the most telling first, with at most one for each kind of mistake. */
GPtrArray *find_classics(const Evidence *evidence, const GPtrArray *functions);

/* Adds a Finding for each #define that ends in a ; and that these ParsedFunctions use or `defined`
 * names.
 */
void find_faulty_defines(const Evidence *evidence, const GPtrArray *functions, GStrv defined,
                         GPtrArray *findings);
