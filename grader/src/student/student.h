/* student/ is what a student does with their own work. selection.h says which work that is, and
 * assess.h marks it. These are the commands; each prints its own report. */
#pragma once

#include "student/exports.h"
#include "student/selection.h"

/* Marking never looks in a hidden folder, so the copies there are not taken for the work. */
#define KEPT ".kept"

/* These three return the exit status. */
int check_works(const Selection *selection, bool is_verbose, const Exports *exports);
int build_for_debugger(const Selection *selection);
int run_program(const Selection *selection, const char *arguments);

/* Checks again on each save, until it is stopped. */
void watch_works(const Selection *selection, bool is_verbose);

/* `questions` is NULL for the next to work on. */
bool give_hint(const Work *work, const GPtrArray *questions, GError **error);

/* Likewise. Shows the variables in the smallest call that fails. */
bool trace_work(const Work *work, const GPtrArray *questions, GError **error);

/* These return the exit status. `words` and `input_file` may be NULL. */
int try_call(const Work *work, const char *call, const char *input_file, bool is_traced);
int practise(const Work *work, const Question *question, const char *words, const char *input_file);

bool reset_questions(const Work *work, GPtrArray *chosen, GError **error);
bool submit_work(const Work *work, GError **error);
void clean_works(const Selection *selection);
