#include "score/quality.h"

#include "base/list.h"
#include "base/text.h"
#include "score/runs.h"

static const char *title_of(const char *check) {
    return g_str_equal(check, "builds")        ? "everything builds as handed in"
           : g_str_equal(check, "warnings")    ? "the compiler gives no warning"
           : g_str_equal(check, "indentation") ? "the indentation is consistent"
                                               : "the functions are commented";
}

static json_t *check_as_case(const char *name, const json_t *check) {
    const bool passed = get_number(check, "share") == 1;
    json_t *outcome = json_pack("{ss ss ss sO*}", "name", name, "title", title_of(name), "status",
                                passed ? "passed" : "failed", "findings",
                                passed ? NULL : json_object_get(check, "findings"));
    set_text(outcome, "message", passed ? NULL : get_text(check, "message"));
    return outcome;
}

json_t *score_quality(const Question *question, const json_t *style, double progress) {
    if (progress == 0 || style == NULL) {
        return json_pack("{sf sb}", "points", 0.0, "not_started", true);
    }
    json_t *scored = json_object();
    json_auto_t *shares = json_object();
    g_auto(GStrv) checks = split_list(QUALITY_CHECKS);
    FOR_EACH_TEXT (name, checks) {
        if (question_has_test(question, name)) {
            set_number(shares, name, get_number(json_object_get(style, name), "share"));
            json_array_append_new(ensure_list(scored, "cases"),
                                  check_as_case(name, json_object_get(style, name)));
        }
    }
    const double scale = MIN(1, 2 * progress);
    if (scale < 1) {
        add_sentence(ensure_list(scored, "notes"),
                     "These points count in full once half of the others are earned; here they "
                     "count for %.0f%%.",
                     100 * scale);
    }
    set_number(scored, "points",
               round_points(question->points * scale * score_groups(question, shares, scored)));
    return scored;
}

double style_shortfall(const json_t *style) {
    g_auto(GStrv) checks = split_list(QUALITY_CHECKS);
    double shortfall = 0;
    FOR_EACH_TEXT (name, checks) {
        shortfall += style != NULL ? 1 - get_number(json_object_get(style, name), "share") : 0;
    }
    return shortfall / g_strv_length(checks);
}

static bool is_listed(const json_t *findings, const json_t *finding) {
    FOR_EACH_JSON (known, findings) {
        if (json_equal(known, finding)) {
            return true;
        }
    }
    return false;
}

void add_style_findings(const json_t *style, json_t *findings) {
    g_auto(GStrv) checks = split_list(QUALITY_CHECKS);
    FOR_EACH_TEXT (name, checks) {
        FOR_EACH_JSON (finding, json_object_get(json_object_get(style, name), "findings")) {
            if (!is_listed(findings, finding)) {
                json_array_append(findings, finding);
            }
        }
    }
}
