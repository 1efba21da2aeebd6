#include "score/points.h"

#include "base/list.h"
#include "base/text.h"
#include "model/edit.h"
#include "model/finding.h"
#include "model/record.h"

#include <math.h>

void head_mark(Mark *mark, const Question *question) {
    mark->id = g_strdup(question->id);
    mark->title = g_strdup(question->title);
    mark->file = g_strdup(question->file);
    mark->bonus = question->bonus;
    mark->is_quality = question->kind == KIND_QUALITY;
    mark->out_of = round_points(question->points);
}

/* How much of a test was earned, from 0 to 1. */
typedef double ShareOf(const char *test, const GPtrArray *evidence);

/* A group earns the share of its worst test. */
static double share_of_group(const Group *group, ShareOf *share_of, const GPtrArray *evidence) {
    double share = 1;
    FOR_EACH_TEXT (test, group->tests) {
        share = fmin(share, share_of(test, evidence));
    }
    return share;
}

static void free_group(Group *group) {
    g_free(group->tests);
    g_free(group);
}

/* Where the rubric has no group, each outcome makes one. So does another question's test that
 * counts here, with the mean weight of the others. */
static GPtrArray *groups_of(const Question *question, const GPtrArray *outcomes) {
    GPtrArray *groups = LIST_OF(free_group);
    double weight = question->groups->len == 0;
    FOR_EACH (const Group, group, question->groups) {
        const gsize size = (g_strv_length(group->tests) + 1) * sizeof *group->tests;
        LIST_ADD(groups, Group, group->name, group->weight, g_memdup2(group->tests, size), 0);
        weight += group->weight / question->groups->len;
    }
    for (guint i = 0; question->kind != KIND_QUALITY && i < outcomes->len; i++) {
        const Outcome *outcome = outcomes->pdata[i];
        char *tests[] = {outcome->name, NULL};
        if (question->groups->len == 0 || outcome->caller != NULL) {
            LIST_ADD(groups, Group, outcome->name, weight, g_memdup2(tests, sizeof tests), 0);
        }
    }
    return groups;
}

static double share_of_question(const Question *question, ShareOf *share_of,
                                const GPtrArray *evidence) {
    g_autoptr(GPtrArray) groups = groups_of(question, evidence);
    double earned = 0;
    double weights = 0;
    FOR_EACH (const Group, group, groups) {
        earned += share_of_group(group, share_of, evidence) * group->weight;
        weights += group->weight;
    }
    return earned / weights;
}

/* Lists the groups in the mark, and returns the share of the question that they earn. */
static double score_groups(Mark *mark, const Question *question, ShareOf *share_of,
                           const GPtrArray *evidence) {
    g_autoptr(GPtrArray) groups = groups_of(question, evidence);
    FOR_EACH (const Group, group, groups) {
        LIST_ADD(mark->groups, GroupShare, g_strdup(group->name), group->weight,
                 share_of_group(group, share_of, evidence));
    }
    return share_of_question(question, share_of, evidence);
}

/* ---- A run of tests ---- */

typedef struct {
    Mark *mark;
    const Question *question;
    const GPtrArray *charged;
    GPtrArray *charges;      /* For memory errors. */
    GPtrArray *leak_charges; /* They stand only if the leak finds points to take. */
    const GPtrArray *slips;
} Scoring;

static const Question *payer_of(const Finding *finding, const GPtrArray *charged) {
    FOR_EACH (const Frame, frame, finding->frames) {
        FOR_EACH (const Charge, charge, charged) {
            const GPtrArray *frames = charge->finding != NULL ? charge->finding->frames : NULL;
            const Frame *place = frames && frames->len > 0 ? frames->pdata[frames->len - 1] : NULL;
            if (place != NULL && charge->finding->kind == finding->kind &&
                place->line == frame->line && g_strcmp0(place->file, frame->file) == 0) {
                return charge->payer;
            }
        }
    }
    return NULL;
}

/* A leak belongs to the question. A memory error fails its test, even if the answers were right;
 * they keep their credit if the question has a price for it. */
static void weigh_finding(const Scoring *scoring, Outcome *outcome, const Finding *finding) {
    const bool is_leak = finding->kind == FINDING_LEAK;
    const Question *payer = payer_of(finding, scoring->charged);
    if (payer != NULL) {
        add_message(scoring->mark->notes, is_leak ? MSG_LEAK_PAID : MSG_MEMORY_ERROR_PAID,
                    finding->file, DIGITS(finding->line), payer->id);
        return;
    }
    if (finding->frames->len > 0) {
        LIST_ADD(is_leak ? scoring->leak_charges : scoring->charges, Charge, scoring->question,
                 .finding = finding);
    }
    if (is_leak) {
        findings_take(scoring->mark->findings, finding_ref(finding));
        return;
    }
    g_ptr_array_add(outcome->findings, finding_ref(finding));
    if (finding->kind == FINDING_MEMORY && outcome->status == OUTCOME_PASSED) {
        outcome->status = OUTCOME_FAILED;
        outcome->share = scoring->question->penalties.memory != PENALTY_OFF;
        message_unref(outcome->message);
        outcome->message = MESSAGE(MSG_RIGHT_BY_LUCK);
    }
}

/* The student could not free a block that only a mend allocates. */
static bool is_leak_of_mend(const Scoring *scoring, const Finding *finding) {
    FOR_EACH (const Edit, slip, scoring->slips) {
        if (finding->kind == FINDING_LEAK && finding->line == slip->line &&
            g_strcmp0(finding->file, slip->file) == 0 &&
            strstr(slip->line_before, "alloc") == NULL && strstr(slip->new_text, "alloc") != NULL) {
            return true;
        }
    }
    return false;
}

static Outcome *score_outcome(const Scoring *scoring, const Outcome *recorded) {
    Outcome *outcome = outcome_without_findings(recorded);
    FOR_EACH (const Finding, finding, recorded->findings) {
        if (!is_leak_of_mend(scoring, finding)) {
            weigh_finding(scoring, outcome, finding);
        }
    }
    if (outcome->status == OUTCOME_PASSED && outcome->is_misworded) {
        outcome->status = OUTCOME_FAILED;
        outcome->share = 1;
    }
    if (outcome->status == OUTCOME_PASSED) {
        g_clear_pointer(&outcome->dialogue, g_free);
    }
    return outcome;
}

static double share_even_if_idle(const char *test, const GPtrArray *outcomes) {
    const Outcome *outcome = find_outcome(outcomes, test);
    return outcome == NULL                     ? 0
           : outcome->status == OUTCOME_PASSED ? 1
                                               : CLAMP(outcome->share, 0, 1);
}

static double share_of_test(const char *test, const GPtrArray *outcomes) {
    const Outcome *outcome = find_outcome(outcomes, test);
    return outcome != NULL && outcome->idle != NULL ? 0 : share_even_if_idle(test, outcomes);
}

bool loses_by_idle_tests(const Question *question, const GPtrArray *outcomes) {
    return share_of_question(question, share_of_test, outcomes) <
           share_of_question(question, share_even_if_idle, outcomes);
}

static bool is_lucky(const Outcome *outcome) {
    return outcome != NULL && outcome->message != NULL && outcome->message->id == MSG_RIGHT_BY_LUCK;
}

static double share_without_luck(const char *test, const GPtrArray *outcomes) {
    return is_lucky(find_outcome(outcomes, test)) ? 0 : share_of_test(test, outcomes);
}

static bool has_memory_error_at(const Outcome *outcome, const Finding *place) {
    FOR_EACH (const Finding, finding, outcome->findings) {
        if (finding->kind == FINDING_MEMORY && finding->line == place->line &&
            g_strcmp0(finding->file, place->file) == 0) {
            return true;
        }
    }
    return false;
}

/* An error that every test meets tells nothing of why some of them fail. */
static bool may_cause_failure(const Finding *finding, const GPtrArray *outcomes) {
    bool spares_one = false;
    FOR_EACH (const Outcome, outcome, outcomes) {
        spares_one |= outcome->status != OUTCOME_SKIPPED && !has_memory_error_at(outcome, finding);
    }
    return finding->kind == FINDING_MEMORY && spares_one;
}

/* As if a test passed that fails with a memory error which another survives by luck. */
static double share_with_luck(const char *test, const GPtrArray *outcomes) {
    const Outcome *outcome = find_outcome(outcomes, test);
    FOR_EACH (const Outcome, other, outcomes) {
        FOR_EACH (const Finding, finding, other->findings) {
            if (outcome != NULL && outcome->idle == NULL && is_lucky(other) &&
                has_memory_error_at(outcome, finding) && may_cause_failure(finding, outcomes)) {
                return 1;
            }
        }
    }
    return share_of_test(test, outcomes);
}

/* A share of what would be earned without the error, less the groups that it has already cost; and
 * never more than those in which it shows. Beside a slip, which has cost those groups already, it
 * is a share of them alone. */
static double memory_cost(const Mark *mark, const Question *question, const TestRun *run,
                          double earned) {
    const double lucky =
        earned - question->points * share_of_question(question, share_without_luck, mark->outcomes);
    const double paid =
        question->points * share_of_question(question, share_with_luck, mark->outcomes) - earned;
    const double whole = paid + (run->slips->len > 0 ? lucky : earned);
    return fmin(lucky, fmax(0, question->penalties.memory * whole - paid));
}

static double share_as_worded(const char *test, const GPtrArray *outcomes) {
    const Outcome *outcome = find_outcome(outcomes, test);
    return outcome != NULL && outcome->is_misworded ? 0 : share_of_test(test, outcomes);
}

/* Once for a program, and never more than the groups in which it shows. */
static double wording_cost(const Scoring *scoring, double earned) {
    const Question *question = scoring->question;
    const GPtrArray *outcomes = scoring->mark->outcomes;
    const double share = share_of_question(question, share_of_test, outcomes) -
                         share_of_question(question, share_as_worded, outcomes);
    if (share == 0) {
        return 0;
    }
    FOR_EACH (const Charge, charge, scoring->charged) {
        if (charge->is_wording && charge->payer->program == question->program) {
            add_message(scoring->mark->notes, MSG_WORDING_PAID, charge->payer->id);
            return 0;
        }
    }
    LIST_ADD(scoring->charges, Charge, question, .is_wording = true);
    return fmin(earned, question->points * CLAMP(question->penalties.wording, 0, share));
}

GPtrArray *score_run(Mark *mark, const Exam *exam, const Question *question, const TestRun *run,
                     const GPtrArray *charged) {
    g_autoptr(GPtrArray) leak_charges = LIST_OF(g_free);
    const Scoring scoring = {mark, question, charged, LIST_OF(g_free), leak_charges, run->slips};
    FOR_EACH (const Outcome, outcome, run->outcomes) {
        g_ptr_array_add(mark->outcomes, score_outcome(&scoring, outcome));
        if (outcome->caller != NULL) {
            messages_take(mark->notes, g_str_equal(outcome->caller, question->id)
                                           ? MESSAGE(MSG_FUNCTIONS_CLASH)
                                           : MESSAGE(MSG_COUNTS_HERE, outcome->caller));
        }
    }
    double earned = question->points * score_groups(mark, question, share_of_test, mark->outcomes);
    mark->memory_penalty = round_points(memory_cost(mark, question, run, earned));
    earned -= mark->memory_penalty;
    mark->wording_penalty = round_points(wording_cost(&scoring, earned));
    earned -= mark->wording_penalty;
    const double penalty =
        leak_charges->len > 0 ? fmin(earned, exam->leak_penalty * question->points) : 0;
    if (penalty > 0) {
        g_ptr_array_extend_and_steal(scoring.charges, g_steal_pointer(&leak_charges));
    }
    mark->leak_penalty = round_points(penalty);
    mark->points = round_points(fmax(0, round_points(earned) - mark->leak_penalty));
    return scoring.charges;
}

/* ---- Mends ---- */

/* Within a question, equal changes are one mistake, repeated. */
static bool are_one_mistake(const Edit *a, const Edit *b) {
    return edits_are_alike(a, b) || (a->mistake != 0 && a->mistake == b->mistake);
}

/* Across questions they are one if they are at one place, or if they are a habit: one wrong word,
 * such as `boolean`. A ; that is missing from two answers was forgotten twice. A helper
 * that changes its copies is mended at each call, but is one fault. */
static const Question *payer_of_mend(const Edit *edit, const GPtrArray *charged) {
    const bool is_habit =
        edit->kind == EDIT_TYPO && strpbrk(edit->old_text, G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
    FOR_EACH (const Charge, charge, charged) {
        const Edit *paid = charge->mend;
        if (paid == NULL) {
            continue;
        }
        const bool is_at_one_place =
            paid->line == edit->line && g_str_equal(paid->file, edit->file);
        if (edit->hint == MSG_HINT_COPIES
                ? paid->hint == edit->hint
                : edits_are_alike(paid, edit) && (is_habit || is_at_one_place)) {
            return charge->payer;
        }
    }
    return NULL;
}

/* A line of debugging is wording, even if it took a mend to tell it from an answer. */
static double price_of_mend(const Mark *mark, const Question *question, const Edit *edit,
                            const GPtrArray *edits) {
    const Penalties *prices = &question->penalties;
    bool is_wording = prices->wording != PENALTY_OFF;
    FOR_EACH (const Edit, other, edits) {
        is_wording &= !are_one_mistake(other, edit) || other->hint == MSG_HINT_DEBUGGING;
    }
    const double price =
        question->points * fmax(0, edit->kind == EDIT_SLIP ? prices->slip : prices->typo);
    return is_wording ? CLAMP(question->points * prices->wording - mark->wording_penalty, 0, price)
                      : price;
}

guint charge_mends(Mark *mark, const Question *question, const GPtrArray *edits,
                   const GPtrArray *charged) {
    guint mistakes = 0;
    FOR_EACH (const Edit, edit, edits) {
        bool is_repeat = false;
        for (guint i = 0; i < edit_index; i++) {
            is_repeat |= are_one_mistake(edits->pdata[i], edit);
        }
        const bool is_slip = edit->kind == EDIT_SLIP;
        const double price = price_of_mend(mark, question, edit, edits);
        const Question *payer = payer_of_mend(edit, charged);
        const double cost =
            is_repeat || payer != NULL ? 0 : round_points(fmin(price, mark->points));
        Mend *last = edit_index > 0 && are_one_mistake(edits->pdata[edit_index - 1], edit)
                         ? mark->mends->pdata[mark->mends->len - 1]
                         : NULL;
        if (last != NULL && last->line == edit->line && g_str_equal(last->file, edit->file) &&
            g_strcmp0(last->after, edit->line_before) == 0) {
            g_free(last->after); /* One habit shows its line once. */
            last->after = g_strdup(edit->line_after);
            continue;
        }
        LIST_ADD(mark->mends, Mend, is_slip, g_strdup(edit->file), edit->line,
                 g_strdup(edit->line_before), g_strdup(edit->line_after), cost,
                 .paid_under = payer != NULL ? g_strdup(payer->id) : NULL);
        mark->points = round_points(mark->points - cost);
        mistakes += !is_repeat;
    }
    return mistakes;
}

/* ---- The style checks, shown as if they were tests ---- */

static const MessageId STYLE_TITLES[STYLE_CHECKS] = {MSG_CHECKS_BUILD, MSG_CHECKS_WARNINGS,
                                                     MSG_CHECKS_INDENTATION, MSG_CHECKS_COMMENTS};

static double share_of_check(const char *name, const GPtrArray *style) {
    FOR_EACH (const StyleCheck, check, style) {
        if (g_str_equal(STYLE_CHECK_NAMES[check_index], name)) {
            return check->share;
        }
    }
    return 0;
}

static Outcome *outcome_of_check(StyleKind kind, const StyleCheck *check) {
    Outcome *outcome = outcome_new();
    outcome->name = g_strdup(STYLE_CHECK_NAMES[kind]);
    outcome->title = WORDS(STYLE_TITLES[kind]);
    outcome->status = check->share == 1 ? OUTCOME_PASSED : OUTCOME_FAILED;
    if (check->share < 1) {
        g_autofree char *words = messages_text(check->messages, " ");
        outcome->message = MESSAGE(MSG_QUOTED, words);
    }
    findings_extend(outcome->findings, check->findings);
    return outcome;
}

void list_style_checks(Mark *mark, const Question *question, const GPtrArray *style) {
    FOR_EACH (const StyleCheck, check, style) {
        if (question_has_test(question, STYLE_CHECK_NAMES[check_index])) {
            g_ptr_array_add(mark->outcomes, outcome_of_check(check_index, check));
        }
    }
    score_groups(mark, question, share_of_check, style);
}

void scale_quality(Mark *mark, double progress) {
    const double scale = fmin(1, 2 * progress);
    const bool counts = scale > 0 && mark->groups->len > 0;
    double earned = 0;
    double weights = 0;
    FOR_EACH (const GroupShare, group, mark->groups) {
        earned += group->share * group->weight;
        weights += group->weight;
    }
    g_ptr_array_set_size(mark->notes, 0);
    if (counts && scale < 1) {
        add_message(mark->notes, MSG_QUALITY_SCALED, DIGITS(lrint(100 * scale)));
    }
    mark->points = counts ? round_points(mark->out_of * scale * (earned / weights)) : 0;
    mark->tested_points = mark->points;
    const bool has_passed = mark->out_of > 0 ? mark->points >= mark->out_of : earned == weights;
    mark->state = !counts            ? MARK_TODO
                  : has_passed       ? MARK_PASSED
                  : mark->points > 0 ? MARK_PARTIAL
                                     : MARK_FAILED;
}
