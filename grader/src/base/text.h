/* Text as people save it, and as it is safe to show. Returned strings belong to the caller. */
#pragma once

#include "base/encoding.h"

#include "base/list.h"

#include <glib.h>
#include <stdbool.h>

/* Valid UTF-8 in which every control character but \n and \t is spelled out (\x1b). */
char *printable(const char *text);

/* At most `limit` bytes of `text`, its start and its end, with a note of what was cut between. */
char *shorten(const char *text, gsize limit);

/* Reads a whole string as a finite number, with a decimal point or comma. */
bool parse_number(const char *text, double *value);

/* Likewise, for one that may be followed by its unit, in any letter case: "3 days". */
bool parse_quantity(const char *text, const char *const *units, double *value);
#define DAY_UNITS TEXTS("days", "day", "d", "jours", "jour", "j")
#define MINUTE_UNITS TEXTS("minutes", "minute", "mins", "min")

/* Likewise, for points that may be written as a share of `top`: "10%". */
bool parse_points(const char *text, double top, double *points);

/* Points rounded to the thousandth, the precision of every mark. */
double round_points(double points);

/* Points without trailing zeros, whatever the locale: `format_points(2.5).text` is "2.5". */
typedef struct {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} PointsText;
PointsText format_points(double points);
PointsText format_change(double points); /* With a + if they are above 0. */

/* The items of a list separated by commas or spaces. NULL gives an empty list. */
GStrv split_list(const char *text);

bool list_contains(char *const *list, const char *item);
