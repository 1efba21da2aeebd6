/* The JSON of a record, and of the findings and outcomes that results share with it. */
#include "model/record_json.h"

#include "base/list.h"

/* ---- Findings and outcomes ---- */

static void *add_frame(void *frames) {
    return LIST_ADD(frames, Frame, .line = 0);
}

static void describe_frame(Codec *codec, void *value) {
    Frame *frame = value;
    code_text(codec, "function", &frame->function);
    code_text(codec, "file", &frame->file);
    code_integer(codec, "line", &frame->line);
}

static void *add_finding(void *findings) {
    return list_add(findings, finding_new(FINDING_ERROR, NULL, 0, NULL));
}

static void describe_finding(Codec *codec, void *value) {
    Finding *finding = value;
    code_choice(codec, "kind", &finding->kind,
                TEXTS("error", "warning", "build", "memory", "leak", "crash", "indentation",
                      "comments", "note", "rule", "timeout", "cause"));
    code_text(codec, "file", &finding->file);
    code_integer(codec, "line", &finding->line);
    code_message(codec, "message", &finding->what);
    codec_require(codec, finding->what != NULL);
    code_text(codec, "raw", &finding->raw);
    if (codec_is_private(codec)) {
        code_list(codec, "frames", finding->frames, describe_frame, add_frame, finding->frames);
    }
}

void code_findings(Codec *codec, GPtrArray *findings) {
    code_list(codec, "findings", findings, describe_finding, add_finding, findings);
}

static void describe_pictures(Codec *codec, void *value) {
    Outcome *outcome = value;
    code_text(codec, "actual", &outcome->actual_picture);
    code_text(codec, "expected", &outcome->expected_picture);
}

static void *add_outcome(void *outcomes) {
    return list_add(outcomes, outcome_new());
}

static void describe_outcome(Codec *codec, void *value) {
    Outcome *outcome = value;
    code_name(codec, "name", &outcome->name);
    code_text(codec, "title", &outcome->title);
    code_choice(codec, "status", &outcome->status, TEXTS("failed", "passed", "skipped"));
    if (codec_if(codec, outcome->share > 0)) {
        code_number(codec, "share", &outcome->share);
    }
    code_text(codec, "caller", &outcome->caller);
    code_text(codec, "answer", &outcome->answer);
    if (codec_if(codec, outcome->actual_picture != NULL || outcome->expected_picture != NULL)) {
        code_object(codec, "pictures", describe_pictures, outcome);
    }
    code_text(codec, "grids", &outcome->grids);
    code_message(codec, "message", &outcome->message);
    code_text(codec, "hint", &outcome->hint);
    code_text(codec, "dialogue", &outcome->dialogue);
    code_text(codec, "trace", &outcome->trace);
    if (codec_if(codec, outcome->findings->len > 0)) {
        code_findings(codec, outcome->findings);
    }
    if (codec_is_private(codec)) {
        code_text(codec, "suite", &outcome->suite);
        code_message(codec, "review", &outcome->review);
        code_message(codec, "idle", &outcome->idle);
        code_integer(codec, "leaked", &outcome->leaked);
        code_text(codec, "product", &outcome->product);
        code_text(codec, "printed", &outcome->printed);
        code_text(codec, "ways", &outcome->ways);
        code_text(codec, "called", &outcome->called);
        code_text(codec, "trace_log", &outcome->trace_log);
        code_integer(codec, "call", &outcome->call);
        code_integer(codec, "call_size", &outcome->call_size);
        code_flag(codec, "is_misworded", &outcome->is_misworded);
        code_flag(codec, "unanswered", &outcome->unanswered);
        code_flag(codec, "slow", &outcome->slow);
        code_text(codec, "fault", &outcome->fault);
    }
}

void code_outcomes(Codec *codec, const char *key, GPtrArray *outcomes) {
    code_list(codec, key, outcomes, describe_outcome, add_outcome, outcomes);
}

char *outcome_to_json(const Outcome *outcome) {
    return codec_write(describe_outcome, outcome, FORM_PRIVATE);
}

Outcome *outcome_from_json(const char *json) {
    g_autoptr(Outcome) outcome = outcome_new();
    return codec_read(describe_outcome, outcome, FORM_PRIVATE, json) ? g_steal_pointer(&outcome)
                                                                     : NULL;
}

/* ---- Records ---- */

static void *add_edit(void *edits) {
    return LIST_ADD(edits, Edit, .line = 0);
}

static void describe_edit(Codec *codec, void *value) {
    Edit *edit = value;
    code_integer(codec, "kind", (int *)&edit->kind);
    code_integer(codec, "hint", (int *)&edit->hint);
    codec_require(codec, edit->hint < MSG_COUNT);
    code_integer(codec, "mistake", &edit->mistake);
    code_name(codec, "file", &edit->file);
    code_integer(codec, "line", &edit->line);
    code_integer(codec, "offset", &edit->offset);
    code_name(codec, "old_text", &edit->old_text);
    code_name(codec, "new_text", &edit->new_text);
    code_name(codec, "line_before", &edit->line_before);
    code_name(codec, "line_after", &edit->line_after);
}

static void *add_run(void *question) {
    return question_add_run(question);
}

static void describe_run(Codec *codec, void *value) {
    TestRun *run = value;
    code_outcomes(codec, "outcomes", run->outcomes);
    code_list(codec, "slips", run->slips, describe_edit, add_edit, run->slips);
    code_names(codec, "differences", run->differences);
    code_integer(codec, "further_inputs", &run->further_inputs);
    code_integer(codec, "near_inputs", &run->near_inputs);
    code_integer(codec, "near_differences", &run->near_differences);
    code_integer(codec, "near_by_chance", &run->near_by_chance);
    code_flag(codec, "with_stand_ins", &run->with_stand_ins);
    code_flag(codec, "is_offered", &run->is_offered);
    code_flag(codec, "is_doubted", &run->is_doubted);
    code_flag(codec, "is_mixed", &run->is_mixed);
    code_flag(codec, "too_slow", &run->too_slow);
    code_flag(codec, "has_idle_attempt", &run->has_idle_attempt);
    code_flag(codec, "is_no_attempt", &run->is_no_attempt);
}

static void *add_question(void *record) {
    return record_add_question(record, NULL, ANSWER_MISSING);
}

static void describe_question(Codec *codec, void *value) {
    QuestionRecord *question = value;
    code_name(codec, "id", &question->id);
    code_choice(codec, "readiness", &question->readiness,
                TEXTS("missing", "todo", "broken", "ready"));
    code_text(codec, "library", &question->library);
    code_message(codec, "probe_complaint", &question->probe_complaint);
    code_findings(codec, question->findings);
    code_list(codec, "typos", question->typos, describe_edit, add_edit, question->typos);
    code_list(codec, "violations", question->violations, describe_finding, add_finding,
              question->violations);
    code_names(codec, "reaches", question->reaches);
    code_names(codec, "prerequisites", question->prerequisites);
    code_list(codec, "runs", question->runs, describe_run, add_run, question);
}

char *question_to_json(const QuestionRecord *question) {
    return codec_write(describe_question, question, FORM_PRIVATE);
}

GPtrArray *runs_from_json(const char *question) {
    g_autoptr(Record) record = record_new();
    QuestionRecord *read = add_question(record);
    return codec_read(describe_question, read, FORM_PRIVATE, question) ? g_ptr_array_ref(read->runs)
                                                                       : NULL;
}

static void *add_style(void *record) {
    return record_add_style(record);
}

static void describe_style(Codec *codec, void *value) {
    StyleCheck *check = value;
    code_number(codec, "share", &check->share);
    code_messages(codec, "remarks", check->messages);
    code_findings(codec, check->findings);
}

static void describe_record(Codec *codec, void *value) {
    Record *record = value;
    codec_require(codec, codec_has(codec, "questions", true));
    code_list(codec, "questions", record->questions, describe_question, add_question, record);
    code_findings(codec, record->findings);
    code_messages(codec, "reviews", record->reviews);
    code_list(codec, "style", record->style, describe_style, add_style, record);
    codec_require(codec, record->style->len == 0 || record->style->len == STYLE_CHECKS);
    code_flag(codec, "whole", &record->whole);
    code_flag(codec, "memory_checked", &record->memory_checked);
    code_flag(codec, "sandboxed", &record->sandboxed);
}

char *record_to_json(const Record *record) {
    return codec_write(describe_record, record, FORM_PRIVATE);
}

Record *record_from_json(const char *json) {
    g_autoptr(Record) record = record_new();
    return codec_read(describe_record, record, FORM_PRIVATE, json) ? g_steal_pointer(&record)
                                                                   : NULL;
}
