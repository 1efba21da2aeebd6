/* What the commands print with. On a terminal, long lines are folded between words. */
#pragma once

#include "model/message.h"

enum { EXIT_SHORT = 1, EXIT_USAGE = 2, EXIT_INTERRUPTED = 130 };

/* The screen that a report must fit. */
enum { SCREEN_COLUMNS = 80, SCREEN_ROWS = 40 };

/* Prints like printf, with no control sequence getting through. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Likewise, at the end of a string. */
void append_safely(GString *out, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Likewise, a message of the catalogue as a line. */
#define add_safe_line(out, id, ...) append_safe_message(out, id, ARGUMENTS(__VA_ARGS__))
void append_safe_message(GString *out, MessageId id, const char *const *arguments);

/* Says what is going on, on a line that the next call takes back. Nothing but a terminal gets it.
 */
void show_status(const char *status);

/* False if stdout is no terminal that can be cleared. */
bool clear_screen(void);

/* In columns and in rows; 0 if stdout is no terminal. */
int terminal_width(void);
int terminal_height(void);

/* Each line of `text` that is wider than `width` goes on below, under its own start. A width of 0
 * has no limit. */
char *fold_lines(const char *text, int width);

/* These take the width of the terminal, or else SCREEN_COLUMNS. The second folds the text, and if
 * it takes more than `rows`, puts a line that says so in place of its middle. */
int count_rows(const char *text);
char *fit_text(const char *text, int rows);

/* Prints the error, and returns the exit status that goes with it. */
int report_error(const GError *error);

/* Prints each of a list of Messages on stderr. */
void print_warnings(const GPtrArray *warnings);

/* Whether stdout is a terminal that wants colour. */
bool wants_colour(void);

/* Draws a bar on stderr, if that is a terminal, and takes it away once `done` reaches `total`. */
void show_progress(int done, int total);
