/* A date and a time, as a teacher types a deadline or a platform stamps a submission. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    gint64 seconds; /* Since 1970. Without a zone, what the clock showed is taken for UTC. */
    bool has_zone;
    int offset;    /* How many seconds its clock is ahead of UTC. */
    char zone[64]; /* "Europe/Paris", or "" if it has no name. */
} Instant;

/* Reads "2026-01-15 18:00", with seconds and a zone if need be. What is left out is the end of that
 * day or minute. "15/01/2026", as a spreadsheet rewrites it, will do if it can only mean one day.
 */
bool parse_instant(const char *text, Instant *instant, GError **error);

/* Puts it in a named zone. One that had none is taken for a reading of that zone's clocks. */
bool move_to_zone(Instant *instant, const char *zone);
