/* commands/ is the only folder that knows the whole order of the stages. Each subcommand of
 * `examiner` has a file here, and a folder too if it needs more. To follow a submission, start at
 * grade.c, which calls grader.c for each. This header has what the subcommands share. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { EXIT_SHORT = 1, EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

/* Each takes the words after `examiner`, its own name first, and returns the exit status. */
int command_check(GStrv words);
int command_watch(GStrv words);
int command_hint(GStrv words);
int command_reset(GStrv words);
int command_clean(GStrv words);
int command_run(GStrv words);
int command_compare(GStrv words);
int command_submit(GStrv words);
int command_handout(GStrv words);
int command_reference(GStrv words);
int command_verify(GStrv words);
int command_new(GStrv words);

/* A handout is built without these, and without the libraries that they need: there they are NULL.
 */
__attribute__((weak)) int command_grade(GStrv words);
__attribute__((weak)) int command_review(GStrv words);
__attribute__((weak)) int command_gradescope(GStrv words);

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

/* Prints the error, and returns the exit status that goes with it. */
int report_error(const GError *error);

/* Prints each of a list of Remarks on stderr. */
void print_warnings(const GPtrArray *warnings);

/* Whether stdout is a terminal that wants colour. */
bool wants_colour(void);

/* Draws a bar on stderr, if that is a terminal, and takes it away once `done` reaches `total`. */
void show_progress(int done, int total);
