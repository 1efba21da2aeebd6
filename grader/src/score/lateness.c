#include "score/lateness.h"

#include "base/dates.h"
#include "score/active_decisions.h"

#include <math.h>

enum { DAY = 24 * 3600, WIDEST_ZONE = 14 * 3600 };

/* `doubt` is NULL where the count is sure. */
typedef struct {
    double days;
    Message *doubt;
} Count;

static double days_begun(double seconds) {
    return fmax(0, ceil(seconds / DAY));
}

static bool is_instant(const char *text, Instant *instant) {
    return text != NULL && parse_instant(text, instant, NULL);
}

/* The teacher's own date for this student; else the later of the class's and the platform's. */
static const char *due_date(const ExamResult *result, const Decision *extension) {
    if (extension != NULL && extension->text != NULL) {
        return extension->text;
    }
    const Decision *decided = applied_decision(result, &(Decision){DECIDE_DEADLINE, .line = 0});
    const char *common = decided != NULL ? decided->text : result->deadline;
    Instant due;
    Instant granted;
    return is_instant(result->hand_in->extension, &granted) &&
                   (!is_instant(common, &due) || granted.seconds > due.seconds)
               ? result->hand_in->extension
               : common;
}

static Count count_by_platform(const HandIn *hand_in, const Decision *extension) {
    if (hand_in->timing == TIMING_ON_TIME) {
        return (Count){0, NULL};
    }
    if (hand_in->seconds_late > 0 && (extension == NULL || extension->text == NULL)) {
        const double granted = extension != NULL ? extension->amount * DAY : 0;
        return (Count){days_begun(hand_in->seconds_late - granted), NULL};
    }
    if (hand_in->timing == TIMING_LATE && extension == NULL) {
        return (Count){1, MESSAGE(MSG_LATE_BY_UNKNOWN)};
    }
    return (Count){0, hand_in->time != NULL ? MESSAGE(MSG_NO_DEADLINE, hand_in->time)
                                            : MESSAGE(MSG_TIME_UNKNOWN)};
}

static Count count_days(const ExamResult *result) {
    const HandIn *hand_in = result->hand_in;
    const Decision *extension =
        applied_decision(result, &(Decision){DECIDE_EXTENSION, .student = result->student});
    const char *date = due_date(result, extension);
    Instant due;
    Instant came;
    if (!is_instant(date, &due) || !is_instant(hand_in->time, &came)) {
        return count_by_platform(hand_in, extension);
    }
    const double seconds =
        (double)(came.seconds - due.seconds) - (extension != NULL ? extension->amount * DAY : 0);
    const double play = due.has_zone != came.has_zone ? WIDEST_ZONE : 0;
    const double days = days_begun(seconds - play);
    if (days != days_begun(seconds + play)) {
        return (Count){days, MESSAGE(MSG_ZONE_UNKNOWN, hand_in->time, date)};
    }
    if (extension == NULL && hand_in->timing == (days > 0 ? TIMING_ON_TIME : TIMING_LATE)) {
        return (Count){days, MESSAGE(days > 0 ? MSG_LATE_ONLY_HERE : MSG_LATE_ONLY_THERE, date)};
    }
    return (Count){days, NULL};
}

double cost_of_a_day(const ExamResult *result) {
    const Decision *decided = applied_decision(result, &(Decision){DECIDE_LATE_COST, .line = 0});
    return decided != NULL ? decided->amount : result->late_per_day;
}

double price_lateness(ExamResult *result) {
    const double cost = cost_of_a_day(result);
    result->has_late_policy = cost > 0 || result->deadline != NULL ||
                              applied_decision(result, &(Decision){DECIDE_DEADLINE, .line = 0});
    if (!result->has_late_policy || result->hand_in->is_absent) {
        return 0;
    }
    const Count count = count_days(result);
    const Decision own = {DECIDE_POINTS, ON_LATENESS, .student = result->student};
    if (count.doubt != NULL && cost > 0 && applied_decision(result, &own) == NULL) {
        result_add_item(result, count.doubt, ITEM_OF_DECISIONS, NULL);
    }
    message_unref(count.doubt);
    result->days_late = count.days;
    return count.days * cost;
}
