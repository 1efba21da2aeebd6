/* Turns what build_submission returns into a Record. */
#include "commands/building.h"

#include "base/json.h"
#include "base/list.h"

static void read_findings(const json_t *from, GPtrArray *findings) {
    FOR_EACH_JSON (finding, json_object_get(from, "findings")) {
        const FindingKind kind = text_is(finding, "kind", "error")     ? FINDING_ERROR
                                 : text_is(finding, "kind", "warning") ? FINDING_WARNING
                                                                       : FINDING_BUILD;
        findings_take(findings,
                      finding_new(kind, json_string_value(json_object_get(finding, "file")),
                                  (int)get_number(finding, "line"),
                                  REMARK(CAUSE_QUOTED, get_text(finding, "message"))));
    }
}

static void read_question(Record *record, const char *id, const json_t *entry) {
    const Readiness readiness = text_is(entry, "state", "ready")    ? ANSWER_READY
                                : text_is(entry, "state", "todo")   ? ANSWER_TODO
                                : text_is(entry, "state", "broken") ? ANSWER_BROKEN
                                                                    : ANSWER_MISSING;
    QuestionRecord *question = record_add_question(record, id, readiness);
    question->library = g_strdup(json_string_value(json_object_get(entry, "library")));
    if (!text_is(entry, "probe", "")) {
        question->probe_complaint = REMARK(CAUSE_QUOTED, get_text(entry, "probe"));
    }
    read_findings(entry, question->findings);
    FOR_EACH_JSON (name, json_object_get(entry, "reaches")) {
        names_add(question->reaches, json_string_value(name));
    }
    FOR_EACH_JSON (name, json_object_get(entry, "prerequisites")) {
        names_add(question->prerequisites, json_string_value(name));
    }
}

Record *build_record(const Submission *submission, const Question *only, const Sandbox *sandbox,
                     const char *box, GError **error) {
    json_auto_t *built = build_submission(submission, only, sandbox, box, error);
    if (built == NULL) {
        return NULL;
    }
    Record *record = record_new();
    const char *id;
    json_t *entry;
    json_object_foreach (json_object_get(built, "questions"), id, entry) {
        read_question(record, id, entry);
    }
    read_findings(built, record->findings);
    FOR_EACH_JSON (review, json_object_get(built, "reviews")) {
        add_remark(record->reviews, CAUSE_QUOTED, json_string_value(review));
    }
    record->whole = get_flag(built, "whole");
    return record;
}
