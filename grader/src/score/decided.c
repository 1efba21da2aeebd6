#include "score/decided.h"

#include "base/dates.h"
#include "base/list.h"
#include "base/text.h"
#include "model/result.h"
#include "score/audience.h"
#include "score/points.h"

#include <math.h>

/* ---- Lateness ----
 *
 * The late policy: how many days late a submission is, and what they cost. */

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

/* What one day costs. */
static double cost_of_a_day(const ExamResult *result) {
    const Decision *decided = applied_decision(result, &(Decision){DECIDE_LATE_COST, .line = 0});
    return decided != NULL ? decided->amount : result->late_per_day;
}

/* Sets the result's days late, from its times and its decisions, and returns their price. Where the
 * facts leave a doubt, the student has its benefit, and the teacher gets an item. */
static double price_lateness(ExamResult *result) {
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

/* ---- Starting afresh ---- */

static void forget_mark(Mark *mark) {
    mark->points = mark->tested_points;
    mark->is_cancelled = mark->is_seen = false;
    g_clear_pointer(&mark->override_comment, g_free);
    g_ptr_array_set_size(mark->rulings, 0);
    g_ptr_array_set_size(mark->comments, 0);
    FOR_EACH (Mend, mend, mark->mends) {
        mend->is_accepted = mend->is_refused = false;
    }
}

static void forget_decisions(ExamResult *result) {
    GPtrArray *lists[] = {result->decisions, result->reasons, result->rulings, result->comments};
    for (gsize i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_ptr_array_set_size(lists[i], 0);
    }
    for (guint i = result->items->len; i-- > 0;) {
        if (((const ReviewItem *)result->items->pdata[i])->origin == ITEM_OF_DECISIONS) {
            g_ptr_array_remove_index(result->items, i);
        }
    }
    if (result->unmarked != NULL) {
        g_ptr_array_set_size(result->marks, 0);
    }
    FOR_EACH (Mark, mark, result->marks) {
        forget_mark(mark);
    }
    result->total = result->bonus = result->penalty = result->adjustment = 0;
    result->late_penalty = result->days_late = 0;
    result->has_late_policy = false;
}

/* Work that the grader could not mark has marks only once the teacher gives it points. */
static void start_by_hand(ExamResult *result, const Exam *exam) {
    bool has_points = false;
    FOR_EACH (const Decision, decision, result->decisions) {
        has_points |= decision->standing == STANDING_APPLIED && decision->student != NULL &&
                      decision->kind == DECIDE_POINTS && decision->target <= ON_TOTAL;
    }
    for (guint i = 0; has_points && i < exam->questions->len; i++) {
        head_mark(list_add(result->marks, mark_new()), exam->questions->pdata[i]);
    }
    g_autoptr(Message) reason =
        MESSAGE(has_points ? MSG_ONLY_OVERRIDES : MSG_QUOTED, result->unmarked);
    if (has_points || !result->hand_in->is_absent) {
        result_add_item(result, reason, ITEM_OF_DECISIONS, NULL);
    }
}

/* ---- Figures: a mark, a penalty or the total ---- */

/* What a marker decided of a figure: for one student, and for all. Each may be NULL. */
typedef struct {
    const Decision *set;
    const Decision *adjusted;
    const Decision *adjusted_for_all;
} Verdicts;

static Verdicts verdicts_on(const ExamResult *result, Target target, char *question) {
    const Decision *own = applied_decision(
        result, &(Decision){DECIDE_POINTS, target, result->student, .question = question});
    const Decision *common =
        applied_decision(result, &(Decision){DECIDE_POINTS, target, .question = question});
    const bool sets_own = own != NULL && own->kind == DECIDE_POINTS;
    const bool sets_all = common != NULL && common->kind == DECIDE_POINTS;
    return (Verdicts){sets_own   ? own
                      : sets_all ? common
                                 : NULL,
                      sets_own ? NULL : own, sets_all ? NULL : common};
}

static double add_adjustment(const Decision *decision, MessageId id, const char *name,
                             GPtrArray *rulings) {
    if (decision == NULL || decision->amount == 0) {
        return 0;
    }
    g_autofree char *amount =
        g_strconcat(decision->amount > 0 ? "+" : "", format_points(decision->amount).text, NULL);
    add_message(rulings, id, name, amount);
    return decision->amount;
}

/* Everyone's adjustment comes on top of a figure that was set by hand, too. */
static double decide_figure(Verdicts verdicts, const char *name, double figure, double most,
                            GPtrArray *rulings) {
    double decided = verdicts.set != NULL ? verdicts.set->amount : figure;
    decided += add_adjustment(verdicts.adjusted, MSG_ADJUSTED, name, rulings);
    decided += add_adjustment(verdicts.adjusted_for_all, MSG_ADJUSTED_FOR_ALL, name, rulings);
    return round_points(CLAMP(decided, 0, most));
}

static double decide_sum(ExamResult *result, Target target, double figure, double most) {
    const Verdicts verdicts = verdicts_on(result, target, NULL);
    if (verdicts.set != NULL) {
        add_message(result->rulings, MSG_FIGURE_SET, TARGET_NAMES[target],
                    format_points(verdicts.set->amount).text, format_points(figure).text);
    }
    return decide_figure(verdicts, TARGET_NAMES[target], figure, most, result->rulings);
}

/* ---- Questions ---- */

/* The mends that are offered count together, or not at all. */
static void decide_mends(const ExamResult *result, Mark *mark) {
    double offered = 0;
    bool is_wanted = true;
    FOR_EACH (Mend, mend, mark->mends) {
        const Decision *verdict =
            applied_decision(result, &(Decision){DECIDE_ACCEPT, ON_QUESTION, result->student,
                                                 mark->id, .file = mend->file, .line = mend->line});
        mend->is_accepted = verdict != NULL && verdict->kind == DECIDE_ACCEPT;
        mend->is_refused = verdict != NULL && verdict->kind == DECIDE_REFUSE;
        mark->points = mend->is_refused ? fmin(mark->points, mend->unmended) : mark->points;
        offered = mend->is_offered ? mend->mended : offered;
        is_wanted &= mend->is_offered ? mend->is_accepted : !mend->is_refused;
    }
    mark->points = is_wanted ? fmax(mark->points, offered) : mark->points;
    if (mark->points != mark->tested_points) {
        add_message(mark->rulings,
                    mark->points > mark->tested_points ? MSG_MEND_ACCEPTED : MSG_MARKED_AS_WRITTEN,
                    format_points(mark->points).text, format_points(mark->tested_points).text);
    }
}

static void decide_mark(const ExamResult *result, Mark *mark) {
    if (applied_decision(result, &(Decision){DECIDE_CANCEL, .question = mark->id}) != NULL) {
        mark->is_cancelled = true;
        mark->points = 0;
        add_message(mark->rulings, MSG_CANCELLED);
        return;
    }
    decide_mends(result, mark);
    const Verdicts verdicts = verdicts_on(result, ON_QUESTION, mark->id);
    if (verdicts.set != NULL) {
        mark->override_comment = g_strdup(verdicts.set->text != NULL ? verdicts.set->text : "");
        g_ptr_array_set_size(mark->rulings, 0);
    }
    mark->points = decide_figure(verdicts, "this mark", mark->points, mark->out_of, mark->rulings);
}

/* Quality comes last, since it depends on the share of the other points that was earned. */
static void decide_marks(const ExamResult *result) {
    double earned = 0;
    double available = 0;
    FOR_EACH (Mark, mark, result->marks) {
        if (!mark->is_quality) {
            decide_mark(result, mark);
            earned += mark->bonus ? 0 : mark->points;
            available += mark->bonus || mark->is_cancelled ? 0 : mark->out_of;
        }
    }
    FOR_EACH (Mark, mark, result->marks) {
        if (mark->is_quality) {
            scale_quality(mark, available > 0 ? earned / available : 1);
            decide_mark(result, mark);
        }
    }
}

static bool has_comment(const GPtrArray *comments, const Decision *decision) {
    FOR_EACH (const Comment, comment, comments) {
        if (g_str_equal(comment->text, decision->text) && comment->line == decision->line &&
            g_strcmp0(comment->file, decision->file) == 0) {
            return true;
        }
    }
    return false;
}

/* The words that come with a decision reach the student once. */
static void pass_on_comments(ExamResult *result) {
    FOR_EACH (const Decision, decision, result->decisions) {
        const Mark *mark = result_mark(result, decision->question);
        GPtrArray *comments = mark != NULL ? mark->comments : result->comments;
        if (decision->standing == STANDING_APPLIED && decision->text != NULL &&
            !text_is_decided(decision) && !has_comment(comments, decision) &&
            (mark == NULL || decision->file != NULL ||
             g_strcmp0(mark->override_comment, decision->text) != 0)) {
            LIST_ADD(comments, Comment, g_strdup(decision->text), g_strdup(decision->file),
                     decision->line, g_strdup(decision->comment));
        }
    }
}

/* ---- The total ---- */

/* What makes up for the questions that were cancelled. */
static double scale_of(ExamResult *result) {
    g_autoptr(GPtrArray) cancelled = g_ptr_array_new();
    double all = 0;
    double left = 0;
    FOR_EACH (const Mark, mark, result->marks) {
        all += mark->bonus ? 0 : mark->out_of;
        left += mark->bonus || mark->is_cancelled ? 0 : mark->out_of;
        if (mark->is_cancelled && !mark->bonus) {
            g_ptr_array_add(cancelled, mark->id);
        }
    }
    if (left == all || left == 0) {
        return 1;
    }
    g_autofree char *ids = names_joined(cancelled, ", ");
    add_message(result->rulings, MSG_SCALED_UP, ids, format_points(left).text,
                format_points(all).text);
    return all / left;
}

static double late_penalty(ExamResult *result, double most) {
    const double price = price_lateness(result);
    const double cost = cost_of_a_day(result);
    if (price > 0) {
        add_message(result->rulings, MSG_LATE, format_points(result->days_late).text,
                    format_points(cost).text);
    }
    const double penalty = decide_sum(result, ON_LATENESS, price, most);
    if (penalty > 0) {
        add_message(result->rulings, MSG_LATE_PENALTY, format_points(penalty).text);
        result->has_late_policy = true;
    }
    return penalty;
}

static void add_up(ExamResult *result) {
    const double scale = scale_of(result);
    double sum = 0;
    FOR_EACH (const Mark, mark, result->marks) {
        sum += mark->bonus ? mark->points : scale * mark->points;
        result->bonus += mark->bonus ? mark->points : 0;
    }
    const double capped = round_points(fmin(sum, result->out_of));
    result->bonus = round_points(result->bonus);
    result->penalty = decide_sum(result, ON_PENALTY, result->style_cost, capped);
    result->late_penalty = late_penalty(result, capped - result->penalty);
    const double earned = round_points(capped - result->penalty - result->late_penalty);
    result->total = decide_sum(result, ON_TOTAL, earned, result->out_of);
    result->adjustment = round_points(result->total - earned);
}

void apply_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger) {
    forget_decisions(result);
    if (ledger != NULL) {
        gather_decisions(result, exam, ledger);
    }
    if (result->unmarked != NULL) {
        start_by_hand(result, exam);
    }
    note_hidden_tests(result, exam);
    decide_marks(result);
    pass_on_comments(result);
    if (result->unmarked == NULL || result->marks->len > 0) {
        add_up(result);
    }
    settle_queue(result);
}
