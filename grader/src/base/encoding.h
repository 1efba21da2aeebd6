/* From bytes to text. Everything past this point is valid UTF-8 with \n line ends, no byte order
 * mark, no NUL, and plain spaces for non-breaking ones. Returned strings belong to the caller. */
#pragma once

#include <glib.h>

/* libmagic names the encoding and GLib converts from it. NULL if it has no name. */
char *decode_file(const void *bytes, gsize size, GError **error);

/* For what must be shown whatever it is, such as a name or a program's output: where decode_file
 * would fail, the bytes that are not UTF-8 become U+FFFD. */
char *decode_text(const void *bytes, gsize size);

/* A whole file through decode_file, or NULL. */
char *read_text(const char *path, GError **error);

/* The two halves of read_text, for a file that must be written back as it was. The first keeps its
 * line ends and its spaces. */
char *read_untidied(const char *path, GError **error);
char *tidy_text(const char *text);
