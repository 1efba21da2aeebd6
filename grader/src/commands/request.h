/* The options that the student's commands share. */
#pragma once

#include "commands/command.h"
#include "commands/student/selection.h"

GOptionEntry exam_option(Request *request);
GOptionEntry question_option(Request *request);
GOptionEntry program_option(Request *request);

/* Reads `options`, which fill in `request`, and an optional DIR; then selects that work. */
Selection *parse_request(GStrv words, const char *summary, const GOptionEntry *options,
                         Request *request, GError **error);

/* The same, with the options of check and watch. */
Selection *parse_marking_request(GStrv words, const char *summary, bool *is_verbose,
                                 GError **error);

/* Replaces a leading ~/, which not every shell expands in DIR=~/work. Accepts NULL. */
void expand_tilde(char **path);
