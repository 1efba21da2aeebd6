#include "score/breaches.h"

#include "base/list.h"
#include "base/text.h"

#include <math.h>

/* By RuleKind. */
static const Cause BREACHES[RULE_KINDS] = {CAUSE_CALL_FORBIDDEN, CAUSE_CALL_NOT_ALLOWED,
                                           CAUSE_CALL_LACKING,   CAUSE_NOT_RECURSIVE,
                                           CAUSE_LOOP_FORBIDDEN, CAUSE_GLOBAL_FORBIDDEN};

/* Two questions meet the same breach in a helper or a variable that they share. */
static const Question *payer_of_breach(const Finding *breach, const GPtrArray *charged) {
    FOR_EACH (const Charge, charge, charged) {
        if (charge->finding != NULL && findings_equal(charge->finding, breach)) {
            return charge->payer;
        }
    }
    return NULL;
}

/* `unpaid` lists Findings. */
static double share_lost(const Question *question, const GPtrArray *unpaid) {
    double costs[RULE_KINDS] = {0};
    double sum = 0;
    for (RuleKind kind = 0; kind < RULE_KINDS; kind++) {
        FOR_EACH (const Finding, breach, unpaid) {
            if (breach->what->cause == BREACHES[kind]) {
                costs[kind] = question->rules[kind].cost;
            }
        }
        sum += costs[kind];
    }
    /* A loop in place of recursion is one fault, so only the dearer of the two rules counts. */
    return sum - fmin(costs[RULE_RECURSIVE], costs[RULE_NO_LOOPS]);
}

void charge_breaches(Mark *mark, const Question *question, const GPtrArray *breaches,
                     GPtrArray *charged) {
    g_autoptr(GPtrArray) unpaid = findings_new();
    FOR_EACH (const Finding, breach, breaches) {
        const Question *payer = payer_of_breach(breach, charged);
        if (payer != NULL) {
            add_remark(mark->notes, CAUSE_RULE_PAID, breach->file, DIGITS(breach->line), payer->id);
        } else {
            findings_take(unpaid, finding_ref(breach));
        }
    }
    findings_extend(mark->findings, unpaid);
    mark->rule_penalty =
        round_points(fmin(mark->points, question->points * share_lost(question, unpaid)));
    mark->points = round_points(mark->points - mark->rule_penalty);
    for (guint i = 0; mark->rule_penalty > 0 && i < unpaid->len; i++) {
        LIST_ADD(charged, Charge, question, unpaid->pdata[i], NULL);
    }
}
