/* cli/ reads each command's options, calls the folder that does the work, and prints the outcome.
 */
#pragma once

#include "student/selection.h"
#include <glib.h>
#include <stdbool.h>

/* Each takes the words after `examiner`, its own name first, and returns the exit status. */
int command_check(GStrv words);
int command_watch(GStrv words);
int command_hint(GStrv words);
int command_trace(GStrv words);
int command_try(GStrv words);
int command_reset(GStrv words);
int command_clean(GStrv words);
int command_run(GStrv words);
int command_compare(GStrv words);
int command_submit(GStrv words);
int command_debug(GStrv words);
int command_gradescope(GStrv words);
int command_vpl(GStrv words);

/* The student's grader is built without these, and without their libraries: there they are NULL. */
__attribute__((weak)) int command_grade(GStrv words);
__attribute__((weak)) int command_review(GStrv words);
__attribute__((weak)) int command_cases(GStrv words);
__attribute__((weak)) int command_handout(GStrv words);
__attribute__((weak)) int command_reference(GStrv words);
__attribute__((weak)) int command_verify(GStrv words);
__attribute__((weak)) int command_new(GStrv words);

/* Reads the options, and leaves the other words in `operands`, for the caller to free. `usage`
 * names those, and there must be from `least` to `most` of them. */
typedef struct {
    const char *usage;
    const char *summary;
    const GOptionEntry *options;
    unsigned least;
    unsigned most;
} Syntax;
bool parse_command(GStrv words, Syntax syntax, GStrv *operands, GError **error);

/* ---- The options that the student's commands share ---- */

GOptionEntry text_option(const char *name, char letter, char **target, const char *help,
                         const char *value);
GOptionEntry exam_option(WorkRequest *request);
GOptionEntry question_option(WorkRequest *request);
GOptionEntry program_option(WorkRequest *request);

/* Reads `options`, which fill in `request`, and an optional DIR; then selects that work. */
Selection *parse_request(GStrv words, const char *summary, const GOptionEntry *options,
                         WorkRequest *request, GError **error);

/* Replaces a leading ~/, which not every shell expands in DIR=~/work. Accepts NULL. */
void expand_tilde(char **path);
