/* Text as people save it, and as it is safe to show. Returned strings belong to the caller. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Bytes in UTF-8, UTF-16 or Windows-1252 as valid UTF-8 with \n line ends, no byte order mark, no
 * NUL, and plain spaces for non-breaking ones. Never fails. */
char *decode_text(const void *bytes, gsize size);

/* Valid UTF-8 in which every control character but \n and \t is spelled out (\x1b). */
char *printable(const char *text);

/* At most `limit` bytes of `text`, its start and its end, with a note of what was cut between. */
char *shorten(const char *text, gsize limit);

/* Reads a whole string as a finite number, with a decimal point or comma. */
bool parse_number(const char *text, double *value);

/* Points rounded to the thousandth, the precision of every mark. */
double round_points(double points);

/* Points without trailing zeros, whatever the locale: `format_points(2.5).text` is "2.5". */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} PointsText;
PointsText format_points(double points);

/* The items of a list separated by commas or spaces. NULL gives an empty list. */
GStrv split_list(const char *text);

bool list_contains(char *const *list, const char *item);
