#include "score/lateness.h"

#include "base/dates.h"
#include "base/text.h"
#include "score/decided.h"

#include <math.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, WIDEST_ZONE = 14 * HOUR };

/* What one student has to go by. */
typedef struct {
    const HandIn *hand_in;
    const char *deadline;      /* The class's, or NULL. */
    const Decision *extension; /* Or NULL. */
    double grace;              /* In seconds. */
} Terms;

static double days_begun(double seconds) {
    return fmax(0, ceil(seconds / DAY));
}

/* All times are read on the clocks of the deadline's zone, if it names one. */
static bool read_time(const Terms *terms, const char *text, Instant *instant) {
    Instant deadline = {0};
    if (text == NULL || !parse_instant(text, instant, NULL)) {
        return false;
    }
    if (terms->deadline != NULL && parse_instant(terms->deadline, &deadline, NULL) &&
        *deadline.zone != '\0') {
        move_to_zone(instant, deadline.zone);
    }
    return true;
}

/* The teacher's own date for this student; else the later of the class's and the platform's. */
static const char *due_date(const Terms *terms) {
    if (terms->extension != NULL && terms->extension->text != NULL) {
        return terms->extension->text;
    }
    Instant due;
    Instant granted;
    return read_time(terms, terms->hand_in->extension, &granted) &&
                   (!read_time(terms, terms->deadline, &due) || granted.seconds > due.seconds)
               ? terms->hand_in->extension
               : terms->deadline;
}

static double seconds_granted(const Terms *terms) {
    return terms->grace + (terms->extension != NULL ? terms->extension->amount * DAY : 0);
}

static Lateness count_by_platform(const Terms *terms) {
    const HandIn *hand_in = terms->hand_in;
    if (hand_in->timing == TIMING_ON_TIME) {
        return (Lateness){.days = 0};
    }
    if (hand_in->seconds_late > 0 && (terms->extension == NULL || terms->extension->text == NULL)) {
        return (Lateness){.days = days_begun(hand_in->seconds_late - seconds_granted(terms))};
    }
    if (hand_in->timing == TIMING_LATE && terms->extension == NULL) {
        return (Lateness){.days = 1, .doubt = MESSAGE(MSG_LATE_BY_UNKNOWN)};
    }
    return (Lateness){.doubt = hand_in->time != NULL ? MESSAGE(MSG_NO_DEADLINE, hand_in->time)
                                                     : MESSAGE(MSG_TIME_UNKNOWN)};
}

/* A day ends when the clocks show the deadline's time again, even if they were changed meanwhile.
 * `seconds` have passed since the work was due. */
static double days_by_clock(const Terms *terms, double seconds, int change) {
    const double days = days_begun(seconds + change);
    return seconds_granted(terms) >= DAY || (days > 0) == (seconds > 0) ? days : seconds > 0;
}

static Lateness count_days(const Terms *terms) {
    const HandIn *hand_in = terms->hand_in;
    const char *date = due_date(terms);
    Instant due;
    Instant came;
    if (!read_time(terms, date, &due) || !read_time(terms, hand_in->time, &came)) {
        return count_by_platform(terms);
    }
    if (*due.zone != '\0') {
        move_to_zone(&came, due.zone);
    }
    const double seconds = (double)(came.seconds - due.seconds) - seconds_granted(terms);
    const double play = due.has_zone != came.has_zone ? WIDEST_ZONE : 0;
    const int change = abs(came.offset - due.offset) <= HOUR ? came.offset - due.offset : 0;
    const double days = days_by_clock(terms, seconds, change);
    if (days_begun(seconds - play) != days_begun(seconds + play)) {
        return (Lateness){.days = days_begun(seconds - play),
                          .doubt = MESSAGE(MSG_ZONE_UNKNOWN, hand_in->time, date)};
    }
    if (*due.zone == '\0' && days != days_begun(seconds)) {
        return (Lateness){.days = fmin(days, days_begun(seconds)),
                          .doubt = MESSAGE(MSG_CLOCKS_CHANGED, hand_in->time, date)};
    }
    const bool is_denied = days > 0 ? hand_in->timing == TIMING_ON_TIME
                                    : hand_in->timing == TIMING_LATE && seconds + terms->grace <= 0;
    return (Lateness){.days = days,
                      .doubt =
                          is_denied && terms->extension == NULL
                              ? MESSAGE(days > 0 ? MSG_LATE_ONLY_HERE : MSG_LATE_ONLY_THERE, date)
                              : NULL};
}

static Message *extension_words(const Terms *terms) {
    const Decision *given = terms->extension;
    if (given != NULL) {
        return given->text != NULL ? MESSAGE(MSG_EXTENDED_UNTIL, given->text)
                                   : MESSAGE(MSG_EXTENDED_BY, format_points(given->amount).text);
    }
    const char *date = due_date(terms);
    g_autofree char *spaced =
        date != terms->deadline ? g_strdelimit(g_strdup(date), "T", ' ') : NULL;
    return spaced != NULL && terms->deadline != NULL ? MESSAGE(MSG_EXTENDED_UNTIL, spaced) : NULL;
}

static const Decision *decided(const ExamResult *result, DecisionKind kind, const char *student) {
    return applied_decision(result, &(Decision){kind, .student = (char *)student});
}

Lateness lateness_of(const ExamResult *result, const char *member) {
    const Decision *deadline = decided(result, DECIDE_DEADLINE, NULL);
    const Decision *cost = decided(result, DECIDE_LATE_COST, NULL);
    const Decision *grace = decided(result, DECIDE_GRACE, NULL);
    const Decision *own = member != NULL ? decided(result, DECIDE_EXTENSION, member) : NULL;
    const Terms terms = {result->hand_in, deadline != NULL ? deadline->text : result->deadline,
                         own != NULL ? own : decided(result, DECIDE_EXTENSION, result->student),
                         MINUTE * (grace != NULL ? grace->amount : result->grace_minutes)};
    const double cost_of_a_day = cost != NULL ? cost->amount : result->late_per_day;
    const bool has_policy = cost_of_a_day > 0 || terms.deadline != NULL;
    if (!has_policy || result->hand_in->is_absent) {
        return (Lateness){.has_policy = has_policy};
    }
    const Lateness count = count_days(&terms);
    return (Lateness){true, count.days, cost_of_a_day, extension_words(&terms), count.doubt};
}

void lateness_clear(Lateness *lateness) {
    message_unref(lateness->extension);
    message_unref(lateness->doubt);
}
