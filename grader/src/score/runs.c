#include "score/runs.h"

#include "base/list.h"
#include "base/text.h"

typedef struct {
    const Question *question;
    const json_t *paid;
    json_t *scored;
    json_t *leak_sites;
} Scoring;

double score_groups(const Question *question, const json_t *shares, json_t *scored) {
    double earned = 0;
    double weights = 0;
    FOR_EACH (const Group, group, question->groups) {
        double share = 1;
        FOR_EACH_TEXT (test, group->tests) {
            share = MIN(share, get_number(shares, test));
        }
        json_array_append_new(
            ensure_list(scored, "groups"),
            json_pack("{ss sf sf}", "name", group->name, "weight", group->weight, "share", share));
        earned += share * group->weight;
        weights += group->weight;
    }
    return earned / weights;
}

static bool is_already_paid(const Scoring *scoring, const json_t *finding) {
    FOR_EACH_JSON (site, json_object_get(finding, "sites")) {
        const char *payer = get_text(scoring->paid, json_string_value(site));
        if (*payer != '\0') {
            add_sentence(ensure_list(scoring->scored, "notes"),
                         "The %s at %s:%d was counted under %s, and costs nothing here.",
                         text_is(finding, "kind", "leak") ? "leak" : "memory error",
                         get_text(finding, "file"), (int)get_number(finding, "line"), payer);
            return true;
        }
    }
    return false;
}

static void note_site(const Scoring *scoring, json_t *sites, const json_t *finding) {
    const json_t *own = json_object_get(finding, "sites");
    if (json_array_size(own) > 0) {
        set_text(sites, json_string_value(json_array_get(own, json_array_size(own) - 1)),
                 scoring->question->id);
    }
}

static void keep_leak(const Scoring *scoring, json_t *leak) {
    json_t *findings = ensure_list(scoring->scored, "findings");
    FOR_EACH_JSON (known, findings) {
        if (text_is(known, "message", get_text(leak, "message"))) {
            return;
        }
    }
    json_array_append(findings, leak);
}

/* Leaks belong to the question. A memory error fails the case, even if its answers were right. */
static json_t *score_case(const Scoring *scoring, const json_t *outcome) {
    json_t *scored = json_deep_copy(outcome);
    json_auto_t *findings = json_incref(ensure_list(scored, "findings"));
    json_object_del(scored, "findings");
    json_object_del(scored, "slow");
    FOR_EACH_JSON (finding, findings) {
        if (is_already_paid(scoring, finding)) {
            continue;
        }
        const bool is_leak = text_is(finding, "kind", "leak");
        note_site(scoring, is_leak ? scoring->leak_sites : json_object_get(scoring->scored, "pays"),
                  finding);
        json_object_del(finding, "sites");
        if (is_leak) {
            keep_leak(scoring, finding);
            continue;
        }
        json_array_append(ensure_list(scored, "findings"), finding);
        if (text_is(finding, "kind", "memory") && text_is(scored, "status", "passed")) {
            set_text(scored, "status", "failed");
            set_text(scored, "message",
                     "the answers were right, but only by luck: the code misuses memory");
        }
    }
    if (text_is(scored, "status", "passed")) {
        json_object_del(scored, "dialogue");
    }
    return scored;
}

json_t *score_run(const Exam *exam, const Question *question, const json_t *run,
                  const json_t *paid) {
    json_auto_t *leak_sites = json_object();
    json_auto_t *shares = json_object();
    const Scoring scoring = {question, paid, json_pack("{s{}}", "pays"), leak_sites};
    FOR_EACH_JSON (outcome, json_object_get(run, "cases")) {
        json_t *scored = score_case(&scoring, outcome);
        set_number(shares, get_text(scored, "name"), text_is(scored, "status", "passed"));
        json_array_append_new(ensure_list(scoring.scored, "cases"), scored);
    }
    const double earned = question->points * score_groups(question, shares, scoring.scored);
    const double penalty =
        json_object_size(leak_sites) > 0 ? MIN(earned, exam->leak_penalty * question->points) : 0;
    if (penalty > 0) {
        json_object_update(json_object_get(scoring.scored, "pays"), leak_sites);
        set_number(scoring.scored, "leak_penalty", round_points(penalty));
    }
    set_number(scoring.scored, "points", round_points(earned - penalty));
    return scoring.scored;
}
