#include "score/decided.h"

#include "base/list.h"
#include "base/text.h"
#include "model/result.h"
#include "score/audience.h"
#include "score/figures.h"
#include "score/lateness.h"
#include "score/points.h"

#include <math.h>

/* ---- Starting afresh ---- */

static void forget_mark(Mark *mark) {
    mark->points = mark->tested_points;
    mark->is_cancelled = mark->is_seen = false;
    g_clear_pointer(&mark->override_comment, g_free);
    g_ptr_array_set_size(mark->receipt, 0);
    g_ptr_array_set_size(mark->rulings, 0);
    g_ptr_array_set_size(mark->comments, 0);
    FOR_EACH (Mend, mend, mark->mends) {
        mend->is_accepted = mend->is_refused = false;
    }
}

static void forget_decisions(ExamResult *result) {
    GPtrArray *lists[] = {result->decisions, result->reasons,    result->receipt,
                          result->rulings,   result->own_totals, result->comments};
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
        has_points |= decision->standing == STANDING_APPLIED &&
                      g_strcmp0(decision->student, result->student) == 0 &&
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

/* ---- Questions ---- */

static void add_cost(GPtrArray *receipt, double cost, Message *what) {
    if (cost > 0) {
        receipt_add(receipt, -cost, what);
    } else {
        message_unref(what);
    }
}

/* The lines that add up to what the tests gave, in the order in which they were charged. */
static void list_costs(const ExamResult *result, const Mark *mark) {
    g_autoptr(GPtrArray) costs = receipt_new();
    bool is_mended = false;
    add_cost(costs, mark->memory_penalty, MESSAGE(MSG_MEMORY_COST));
    add_cost(costs, mark->wording_penalty, MESSAGE(MSG_WORDING_COST));
    add_cost(costs, mark->leak_penalty, MESSAGE(MSG_LEAK_COST));
    FOR_EACH (const Mend, mend, mark->mends) {
        if (!mend->is_offered && !mend->is_unused) {
            is_mended = true;
            add_cost(costs, mend->cost,
                     mend->is_slip ? MESSAGE(MSG_SLIP_COST)
                                   : MESSAGE(MSG_TYPO_COST, mend->file, DIGITS(mend->line)));
        }
    }
    add_cost(costs, mark->rule_penalty, MESSAGE(MSG_RULE_COST));
    double earned = mark->tested_points;
    FOR_EACH (const ReceiptLine, cost, costs) {
        earned -= cost->points;
    }
    const MessageId tested = is_mended ? MSG_EARNED_MENDED : MSG_EARNED;
    const MessageId untested = result->hand_in->is_absent ? MSG_NOTHING_TO_CHECK : MSG_NOT_CHECKED;
    receipt_add(mark->receipt, earned, MESSAGE(result->unmarked == NULL ? tested : untested));
    g_ptr_array_extend_and_steal(mark->receipt, g_steal_pointer(&costs));
}

/* A question that runs an earlier one's mended line shares the verdict on it. */
static const Decision *verdict_on(const ExamResult *result, const Mark *mark, const Mend *mend) {
    Decision matter = {DECIDE_ACCEPT, ON_QUESTION,        result->student,
                       mark->id,      .file = mend->file, .line = mend->line};
    const Decision *own = applied_decision(result, &matter);
    matter.question = mend->paid_under;
    return own != NULL || mend->paid_under == NULL ? own : applied_decision(result, &matter);
}

/* The mends that are offered count together, or not at all. */
static void decide_mends(const ExamResult *result, Mark *mark) {
    double offered = 0;
    bool is_wanted = true;
    FOR_EACH (Mend, mend, mark->mends) {
        const Decision *verdict = verdict_on(result, mark, mend);
        mend->is_accepted = verdict != NULL && verdict->kind == DECIDE_ACCEPT;
        mend->is_refused = verdict != NULL && verdict->kind == DECIDE_REFUSE;
        mark->points = mend->is_refused ? fmin(mark->points, mend->unmended) : mark->points;
        offered = mend->is_offered ? mend->mended : offered;
        is_wanted &= mend->is_offered ? mend->is_accepted : !mend->is_refused;
    }
    mark->points = is_wanted ? fmax(mark->points, offered) : mark->points;
    if (mark->points != mark->tested_points) {
        receipt_add(
            mark->receipt, mark->points - mark->tested_points,
            MESSAGE(mark->points > mark->tested_points ? MSG_MEND_ACCEPTED : MSG_MARKED_AS_WRITTEN,
                    format_points(mark->points).text, format_points(mark->tested_points).text));
    }
}

static void note_rulings(GPtrArray *rulings, const GPtrArray *receipt) {
    FOR_EACH (const ReceiptLine, line, receipt) {
        if (line->what->id < MSG_EARNED || line->what->id > MSG_STYLE_PENALTY) {
            g_ptr_array_add(rulings, message_ref(line->what));
        }
    }
}

static void decide_mark(const ExamResult *result, Mark *mark) {
    list_costs(result, mark);
    if (applied_decision(result, &(Decision){DECIDE_CANCEL, .question = mark->id}) != NULL) {
        receipt_add(mark->receipt, -mark->points, MESSAGE(MSG_CANCELLED));
        mark->is_cancelled = true;
        mark->points = 0;
    } else {
        const Figure figure = {ON_QUESTION, mark->id, .most = mark->out_of};
        g_autoptr(GPtrArray) steps = steps_on(result, figure);
        const Decision *setting = setting_among(steps);
        if (setting != NULL) {
            mark->override_comment = g_strdup(setting->text != NULL ? setting->text : "");
        }
        decide_mends(result, mark);
        mark->points = take_steps(steps, figure, mark->points, mark->receipt);
    }
    note_rulings(mark->rulings, mark->receipt);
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

static bool has_words_for(const Decision *decision, const char *student) {
    return decision->standing == STANDING_APPLIED && decision->text != NULL &&
           !text_is_decided(decision) && g_strcmp0(decision->student, student) == 0;
}

/* The words that come with a decision reach the student once. */
static void pass_on_comments(ExamResult *result) {
    FOR_EACH (const Decision, decision, result->decisions) {
        const Mark *mark = result_mark(result, decision->question);
        GPtrArray *comments = mark != NULL ? mark->comments : result->comments;
        if ((has_words_for(decision, NULL) || has_words_for(decision, result->student)) &&
            !has_comment(comments, decision) &&
            (mark == NULL || decision->file != NULL ||
             g_strcmp0(mark->override_comment, decision->text) != 0)) {
            LIST_ADD(comments, Comment, g_strdup(decision->text), g_strdup(decision->file),
                     decision->line, g_strdup(decision->comment));
        }
    }
}

/* ---- The total ---- */

/* Returns what makes up for the questions that were cancelled, with its line. */
static double scale_up(const ExamResult *result, double earned, GPtrArray *receipt) {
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
        return 0;
    }
    g_autofree char *ids = names_joined(cancelled, ", ");
    const double gain = round_points(earned * all / left - earned);
    receipt_add(receipt, gain,
                MESSAGE(MSG_SCALED_UP, ids, format_points(left).text, format_points(all).text));
    return gain;
}

static double add_questions(ExamResult *result, GPtrArray *receipt) {
    double sum = 0;
    double bonus = 0;
    FOR_EACH (const Mark, mark, result->marks) {
        *(mark->bonus ? &bonus : &sum) += mark->points;
    }
    result->bonus = round_points(bonus);
    receipt_add(receipt, sum, MESSAGE(MSG_SUM_OF_QUESTIONS));
    sum = round_points(sum + scale_up(result, sum, receipt) + bonus);
    if (bonus > 0) {
        receipt_add(receipt, bonus, MESSAGE(MSG_BONUS_EARNED));
    }
    add_cost(receipt, round_points(sum - result->out_of),
             MESSAGE(MSG_TOTAL_CAPPED, format_points(result->out_of).text));
    return round_points(fmin(sum, result->out_of));
}

static double decide_figure(const ExamResult *result, Figure figure, double start,
                            GPtrArray *receipt) {
    g_autoptr(GPtrArray) steps = steps_on(result, figure);
    return take_steps(steps, figure, start, receipt);
}

/* A late penalty for everyone is for those who are late. Any doubt goes to the teacher, unless they
 * have set this student's penalty. */
static void charge_lateness(ExamResult *result, OwnTotal *own, double most) {
    g_auto(Lateness) lateness = lateness_of(result, own->member);
    const Figure figure = {ON_LATENESS, NULL, own->member, most, lateness.days == 0};
    g_autoptr(GPtrArray) steps = steps_on(result, figure);
    const Decision *setting = setting_among(steps);
    const double price = round_points(fmin(most, lateness.days * lateness.cost_of_a_day));
    if (lateness.doubt != NULL && lateness.cost_of_a_day > 0 &&
        (setting == NULL || setting->student == NULL)) {
        result_add_item(result, lateness.doubt, ITEM_OF_DECISIONS, NULL);
    }
    if (lateness.extension != NULL) {
        receipt_add(own->receipt, 0, message_ref(lateness.extension));
    }
    if (lateness.days * lateness.cost_of_a_day > 0) {
        receipt_add(own->receipt, -price,
                    MESSAGE(MSG_LATE, format_points(lateness.days).text,
                            format_points(lateness.cost_of_a_day).text));
    }
    own->days_late = lateness.days;
    own->late_penalty = take_steps(steps, figure, price, own->receipt);
    result->has_late_policy |= lateness.has_policy || own->late_penalty > 0;
}

/* Fills in the total of the whole, or of the member that `own` names. */
static void add_up(ExamResult *result, OwnTotal *own) {
    const double capped = add_questions(result, own->receipt);
    const double style = fmin(result->style_cost, capped);
    add_cost(own->receipt, style, MESSAGE(MSG_STYLE_PENALTY));
    result->penalty =
        decide_figure(result, (Figure){ON_PENALTY, .most = capped}, style, own->receipt);
    charge_lateness(result, own, round_points(capped - result->penalty));
    const double earned = round_points(capped - result->penalty - own->late_penalty);
    own->total =
        decide_figure(result, (Figure){ON_TOTAL, NULL, own->member, .most = result->out_of}, earned,
                      own->receipt);
    own->adjustment = round_points(own->total - earned);
}

/* What is said to one member is not for the group to read. */
static void add_up_member(ExamResult *result, const char *member) {
    bool has_own = false;
    FOR_EACH (const Decision, decision, result->decisions) {
        has_own |=
            decision->standing == STANDING_APPLIED && g_strcmp0(decision->student, member) == 0;
    }
    if (!has_own) {
        return;
    }
    OwnTotal *own =
        LIST_ADD(result->own_totals, OwnTotal, g_strdup(member), .receipt = receipt_new());
    add_up(result, own);
    FOR_EACH (const Decision, decision, result->decisions) {
        if (has_words_for(decision, member)) {
            receipt_add(own->receipt, 0, MESSAGE(MSG_TEACHER_SAYS, decision->text));
        }
    }
}

static void add_up_all(ExamResult *result) {
    OwnTotal whole = {.receipt = result->receipt};
    add_up(result, &whole);
    result->total = whole.total;
    result->days_late = whole.days_late;
    result->late_penalty = whole.late_penalty;
    result->adjustment = whole.adjustment;
    note_rulings(result->rulings, result->receipt);
    FOR_EACH (const Member, member, result->hand_in->members) {
        if (member->id != NULL) {
            add_up_member(result, member->id);
        }
    }
}

void apply_decisions(ExamResult *result, const Exam *exam, const Ledger *ledger) {
    forget_decisions(result);
    if (ledger != NULL) {
        g_free(result->deadline);
        result->deadline = g_strdup(exam->deadline);
        result->late_per_day = exam->late_per_day;
        result->grace_minutes = exam->grace_minutes;
        gather_decisions(result, exam, ledger);
    }
    if (result->unmarked != NULL) {
        start_by_hand(result, exam);
    }
    note_hidden_tests(result, exam);
    decide_marks(result);
    pass_on_comments(result);
    if (result->unmarked == NULL || result->marks->len > 0) {
        add_up_all(result);
    }
    settle_queue(result);
}
