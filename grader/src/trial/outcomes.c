#include "trial/outcomes.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "model/exam.h"

static json_t *find_case(const json_t *cases, const char *name) {
    FOR_EACH_JSON (outcome, cases) {
        if (text_is(outcome, "name", name)) {
            return outcome;
        }
    }
    return NULL;
}

static bool take_line(json_t *suites, const char *text, GError **error) {
    json_auto_t *line = json_loads(text, 0, NULL);
    if (json_object_get(line, "fault") != NULL) {
        return set_error(error, "in the test %s/%s, %s", get_text(line, "suite"),
                         get_text(line, "name"), get_text(line, "fault"));
    }
    json_t *cases = json_object_get(suites, get_text(line, "suite"));
    json_t *known = find_case(cases, get_text(line, "name"));
    if (json_object_get(line, "status") != NULL) {
        json_object_del(line, "suite");
        json_array_append(cases, line);
    } else if (text_is(known, "status", "passed")) { /* One of Criterion's own assertions failed. */
        set_text(known, "status", "failed");
        set_text(known, "message", get_text(line, "criterion"));
    }
    return true;
}

static bool is_complete(const json_t *suites, const Question *question, GError **error) {
    FOR_EACH (const Group, group, question->groups) {
        FOR_EACH_TEXT (test, group->tests) {
            if (find_case(json_object_get(suites, question->suite), test) == NULL) {
                return set_error(error, "the test %s/%s gave no verdict; is the disk full?",
                                 question->suite, test);
            }
        }
    }
    return true;
}

json_t *read_outcomes(const char *path, const GPtrArray *questions, GError **error) {
    json_auto_t *suites = json_object();
    FOR_EACH (const Question, question, questions) {
        ensure_list(suites, question->suite);
    }
    g_autofree char *text = NULL;
    g_auto(GStrv) lines =
        g_strsplit(g_file_get_contents(path, &text, NULL, NULL) ? text : "", "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        if (!take_line(suites, line, error)) {
            return NULL;
        }
    }
    FOR_EACH (const Question, question, questions) {
        if (!is_complete(suites, question, error)) {
            return NULL;
        }
    }
    return json_incref(suites);
}
