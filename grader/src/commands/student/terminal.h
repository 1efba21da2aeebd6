/* Text for the student, on stdout. On a terminal, long lines are folded between words. */
#pragma once

#include <glib.h>

/* Prints like printf, with no control sequence getting through. */
void say(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Prints text that is already safe, and may have colours. */
void print_folded(const char *text);

/* In columns; 0 if stdout is no terminal. */
int terminal_width(void);

/* Each line of `text` that is wider than `width` goes on below, under its own start. */
char *fold_lines(const char *text, int width);
