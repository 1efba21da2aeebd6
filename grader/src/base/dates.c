#include "base/dates.h"

#include "base/error.h"

#include <stdlib.h>

enum {
    FIRST = 1,
    SECOND,
    THIRD,
    HOUR,
    MINUTE,
    SECONDS,
    HALF_DAY,
    ZONE,
    ZONE_HOURS,
    ZONE_MINUTES,
    ZONE_NAME
};

static const char PATTERN[] =
    "^ *([0-9]{1,4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,4})"
    "(?:(?:T|,? +)([0-9]{1,2})(?:[:h]([0-9]{2})?(?::([0-9]{2})(?:\\.[0-9]+)?)?)? *([ap]m)?"
    " *(Z|UTC|GMT|(?:UTC|GMT)?([-+](?:0?[0-9]|1[0-4]))(?::?([0-5][0-9]))?)?)?"
    "(?:,? +\\(?([a-z]+(?:/[a-z0-9_+-]+){1,2})\\)?)? *$";

/* The first character of a part, in lower case, or 0 if the text lacks it. */
static char initial(const GMatchInfo *match, int part) {
    g_autofree char *text = g_match_info_fetch(match, part);
    return text != NULL ? g_ascii_tolower(*text) : '\0';
}

static int number(const GMatchInfo *match, int part, int absent) {
    g_autofree char *text = g_match_info_fetch(match, part);
    return text != NULL && *text != '\0' ? (int)strtol(text, NULL, 10) : absent;
}

/* NULL if there is no such day, or if the day and the month could be either way round. */
static GDateTime *clock_reading(const GMatchInfo *match) {
    const int a = number(match, FIRST, 0);
    const int b = number(match, SECOND, 0);
    const int c = number(match, THIRD, 0);
    const int written = number(match, HOUR, 23);
    const char half = initial(match, HALF_DAY);
    const int hour = half == '\0' || written > 12 ? written : written % 12 + (half == 'p' ? 12 : 0);
    const int minute = number(match, MINUTE, initial(match, HOUR) != '\0' ? 0 : 59);
    const int second = number(match, SECONDS, 59);
    if (a > 1900) {
        return g_date_time_new_utc(a, b, c, hour, minute, second);
    }
    return c > 1900 && (MAX(a, b) > 12 || a == b)
               ? g_date_time_new_utc(c, MIN(a, b), MAX(a, b), hour, minute, second)
               : NULL;
}

bool move_to_zone(Instant *instant, const char *zone) {
    g_autoptr(GTimeZone) clocks = g_time_zone_new_identifier(zone);
    if (clocks == NULL) {
        return false;
    }
    const GTimeType type = instant->has_zone ? G_TIME_TYPE_UNIVERSAL : G_TIME_TYPE_STANDARD;
    const int interval = g_time_zone_adjust_time(clocks, type, &instant->seconds);
    instant->offset = g_time_zone_get_offset(clocks, interval);
    instant->seconds -= instant->has_zone ? 0 : instant->offset;
    instant->has_zone = true;
    g_strlcpy(instant->zone, zone, sizeof instant->zone);
    return true;
}

bool parse_instant(const char *text, Instant *instant, GError **error) {
    static GRegex *regex; /* A policy reads a few dates for each student of a class. */
    if (g_once_init_enter(&regex)) {
        g_once_init_leave(&regex, g_regex_new(PATTERN, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
    }
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GDateTime) time = g_regex_match(regex, text, 0, &match) ? clock_reading(match) : NULL;
    if (time == NULL) {
        return set_error(error,
                         "\"%s\" is not a date that can be read one way only; write the year, the "
                         "month and the day, as in 2026-01-15 18:00",
                         text);
    }
    const int minutes = 60 * abs(number(match, ZONE_HOURS, 0)) + number(match, ZONE_MINUTES, 0);
    const gint64 offset = initial(match, ZONE_HOURS) == '-' ? -minutes : minutes;
    *instant = (Instant){g_date_time_to_unix(time) - 60 * offset, initial(match, ZONE) != '\0',
                         .offset = (int)(60 * offset)};
    g_autofree char *zone = g_match_info_fetch(match, ZONE_NAME);
    return zone == NULL || *zone == '\0' || move_to_zone(instant, zone) ||
           set_error(error,
                     "this machine knows no time zone \"%s\"; write it as in Europe/Paris or "
                     "America/New_York, capitals included",
                     zone);
}
