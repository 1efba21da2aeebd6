#include "report/causes.h"

#include "base/list.h"
#include "report/wording.h"

static Cause plain_cause(const char *words) {
    return (Cause){g_strdup(words), g_strdup(words)};
}

static const Finding *first_of_kind(const GPtrArray *findings, FindingKind kind) {
    FOR_EACH (const Finding, finding, findings) {
        if (finding->kind == kind) {
            return finding;
        }
    }
    return NULL;
}

static const Finding *find_fault(const Mark *mark, FindingKind kind) {
    const Finding *found = first_of_kind(mark->findings, kind);
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        found = found != NULL ? found : first_of_kind(outcome->findings, kind);
    }
    return found;
}

/* A test that fails says only what was being checked when something else went wrong, so it is the
 * cause only if nothing else is known. */
static Cause cause_of_failure(const Mark *mark, const Outcome *first) {
    enum { WIDTH = 120 };
    static const FindingKind FAULTS[] = {FINDING_CRASH, FINDING_MEMORY, FINDING_TIMEOUT,
                                         FINDING_ERROR};
    for (size_t i = 0; i < G_N_ELEMENTS(FAULTS); i++) {
        const Finding *fault = find_fault(mark, FAULTS[i]);
        if (fault != NULL) {
            return plain_cause(finding_label(fault));
        }
    }
    const Finding *mistake = find_fault(mark, FINDING_CAUSE);
    if (mistake != NULL) {
        const Message *what = mistake->what;
        const bool is_quoted =
            what->arguments[0] != NULL && g_str_equal(what->arguments[0], what->text);
        g_autofree char *first_line = g_strndup(what->text, strcspn(what->text, "\n"));
        g_autofree char *example = one_line(first_line, WIDTH);
        return (Cause){is_quoted ? message_key(what) : g_strdup(message_name(what->id)),
                       g_strdup_printf("%s, such as: %s", finding_label(mistake), example)};
    }
    return count_slips(mark) > 0 ? plain_cause("Small slip")
                                 : (Cause){g_strconcat("test ", first->name, NULL),
                                           g_strdup_printf("Fails “%s”", outcome_title(first))};
}

static Cause dearest_cost(const Mark *mark) {
    double mended[2] = {0};
    FOR_EACH (const Mend, mend, mark->mends) {
        mended[mend->is_slip] += mend->is_refused    ? mark->tested_points
                                 : mend_counts(mend) ? mend->cost
                                                     : 0;
    }
    const struct {
        const char *words;
        double cost;
    } costs[] = {{"Memory error", mark->memory_penalty},
                 {"Memory leak", mark->leak_penalty},
                 {"Wording", mark->wording_penalty},
                 {"Rule broken", mark->rule_penalty},
                 {"Typo", mended[false]},
                 {"Small slip", mended[true]}};
    size_t dearest = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++) {
        dearest = costs[i].cost > costs[dearest].cost ? i : dearest;
    }
    return plain_cause(costs[dearest].cost > 0 ? costs[dearest].words : NULL);
}

Cause cause_of(const Mark *mark) {
    static const char *const UNTESTED[MARK_PASSED + 1] = {[MARK_MISSING] = "File missing",
                                                          [MARK_TODO] = "Not started",
                                                          [MARK_BROKEN] = "Does not compile"};
    if (UNTESTED[mark->state] != NULL) {
        return plain_cause(UNTESTED[mark->state]);
    }
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        if (outcome->status == OUTCOME_FAILED && outcome->share < 1) {
            return cause_of_failure(mark, outcome);
        }
    }
    return dearest_cost(mark);
}

void cause_clear(Cause *cause) {
    g_free(cause->key);
    g_free(cause->words);
}
