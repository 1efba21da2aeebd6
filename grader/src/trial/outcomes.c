#include "trial/outcomes.h"

#include "base/error.h"
#include "base/json.h"
#include "base/list.h"
#include "model/exam.h"

static Outcome *find_test(const GPtrArray *outcomes, const char *suite, const char *name) {
    FOR_EACH (Outcome, outcome, outcomes) {
        if (g_strcmp0(outcome->suite, suite) == 0 && g_str_equal(outcome->name, name)) {
            return outcome;
        }
    }
    return NULL;
}

static bool take_line(GPtrArray *outcomes, const char *text, GError **error) {
    json_auto_t *line = json_loads(text, 0, NULL);
    if (json_object_get(line, "fault") != NULL) {
        return set_error(error, "in the test %s/%s, %s", get_text(line, "suite"),
                         get_text(line, "name"), get_text(line, "fault"));
    }
    Outcome *known = find_test(outcomes, get_text(line, "suite"), get_text(line, "name"));
    Outcome *outcome = outcome_from_json(text);
    if (outcome != NULL) {
        g_ptr_array_add(outcomes, outcome);
    } else if (known != NULL && known->status == OUTCOME_PASSED) {
        known->status = OUTCOME_FAILED; /* One of Criterion's own assertions failed. */
        known->message = REMARK(CAUSE_QUOTED, get_text(line, "criterion"));
    }
    return true;
}

static bool is_complete(const GPtrArray *outcomes, const Question *question, GError **error) {
    FOR_EACH (const Group, group, question->groups) {
        FOR_EACH_TEXT (test, group->tests) {
            if (find_test(outcomes, question->suite, test) == NULL) {
                return set_error(error, "the test %s/%s gave no verdict; is the disk full?",
                                 question->suite, test);
            }
        }
    }
    return true;
}

GPtrArray *read_outcomes(const char *path, const GPtrArray *questions, GError **error) {
    g_autoptr(GPtrArray) outcomes = LIST_OF(outcome_free);
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        if (!take_line(outcomes, line, error)) {
            return NULL;
        }
    }
    FOR_EACH (const Question, question, questions) {
        if (!is_complete(outcomes, question, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&outcomes);
}
