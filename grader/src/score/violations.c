#include "score/points.h"

#include "base/list.h"
#include "base/text.h"

#include <math.h>

static RuleKind rule_broken(const Finding *violation) {
    switch (violation->what->id) {
    case MSG_CALL_FORBIDDEN:
        return RULE_FORBID;
    case MSG_CALL_NOT_ALLOWED:
        return RULE_ALLOW_ONLY;
    case MSG_CALL_LACKING:
    case MSG_NEVER_CALLS:
        return RULE_MUST_CALL;
    case MSG_NOT_RECURSIVE:
    case MSG_NEVER_RECURSES:
        return RULE_RECURSIVE;
    case MSG_LOOP_FORBIDDEN:
        return RULE_NO_LOOPS;
    default:
        return RULE_NO_GLOBALS;
    }
}

/* Two questions meet the same violation in a helper or a variable that they share. */
static const Question *payer_of_violation(const Finding *violation, const GPtrArray *charged) {
    FOR_EACH (const Charge, charge, charged) {
        if (charge->finding != NULL && findings_equal(charge->finding, violation)) {
            return charge->payer;
        }
    }
    return NULL;
}

/* `unpaid` lists Findings. */
static double share_lost(const Question *question, const GPtrArray *unpaid) {
    double costs[RULE_KINDS] = {0};
    double sum = 0;
    FOR_EACH (const Finding, violation, unpaid) {
        costs[rule_broken(violation)] = question->rules[rule_broken(violation)].cost;
    }
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        sum += costs[kind];
    }
    /* A loop in place of recursion is one fault, so only the dearer of the two rules counts. */
    return sum - fmin(costs[RULE_RECURSIVE], costs[RULE_NO_LOOPS]);
}

void charge_violations(Mark *mark, const Question *question, const GPtrArray *violations,
                       GPtrArray *charged) {
    g_autoptr(GPtrArray) unpaid = findings_new();
    FOR_EACH (const Finding, violation, violations) {
        const Question *payer = payer_of_violation(violation, charged);
        if (payer != NULL) {
            add_message(mark->notes, MSG_RULE_PAID, violation->file, DIGITS(violation->line),
                        payer->id);
        } else {
            findings_take(unpaid, finding_ref(violation));
        }
    }
    findings_extend(mark->findings, unpaid);
    mark->rule_penalty =
        round_points(fmin(mark->points, question->points * share_lost(question, unpaid)));
    mark->points = round_points(mark->points - mark->rule_penalty);
    for (guint i = 0; mark->rule_penalty > 0 && i < unpaid->len; i++) {
        LIST_ADD(charged, Charge, question, .finding = unpaid->pdata[i]);
    }
}
