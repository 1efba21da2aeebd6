/* The JSON of records and results: every key that the grader reads or writes is here. A result's
 * members are a promise to the teachers' scripts, down to which are left out when empty. */
#include "base/list.h"
#include "model/codec.h"
#include "model/result.h"

static const char *const STATUS_NAMES[] = {"error", "review", "ok", NULL};

const char *status_name(ResultStatus status) {
    return STATUS_NAMES[status];
}

/* A string that readers may count on. */
static void code_name(Codec *codec, const char *key, char **text) {
    code_text(codec, key, text);
    codec_require(codec, *text != NULL);
}

/* ---- Findings and outcomes, which records and results share ---- */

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
                      "comments", "note"));
    code_text(codec, "file", &finding->file);
    code_integer(codec, "line", &finding->line);
    code_remark(codec, "message", &finding->what);
    codec_require(codec, finding->what != NULL);
    code_text(codec, "raw", &finding->raw);
    if (codec_is_private(codec)) {
        code_list(codec, "frames", finding->frames, describe_frame, add_frame, finding->frames);
    }
}

static void code_findings(Codec *codec, GPtrArray *findings) {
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
    code_text(codec, "answer", &outcome->answer);
    if (codec_if(codec, outcome->actual_picture != NULL || outcome->expected_picture != NULL)) {
        code_object(codec, "pictures", describe_pictures, outcome);
    }
    code_text(codec, "grids", &outcome->grids);
    code_remark(codec, "message", &outcome->message);
    code_text(codec, "hint", &outcome->hint);
    code_text(codec, "dialogue", &outcome->dialogue);
    if (codec_if(codec, outcome->findings->len > 0)) {
        code_findings(codec, outcome->findings);
    }
    if (codec_is_private(codec)) {
        code_text(codec, "suite", &outcome->suite);
        code_text(codec, "review", &outcome->review);
        code_flag(codec, "unanswered", &outcome->unanswered);
        code_flag(codec, "slow", &outcome->slow);
        code_text(codec, "fault", &outcome->fault);
    }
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
    code_list(codec, "outcomes", run->outcomes, describe_outcome, add_outcome, run->outcomes);
    code_list(codec, "slips", run->slips, describe_edit, add_edit, run->slips);
    code_flag(codec, "with_stand_ins", &run->with_stand_ins);
    code_flag(codec, "too_slow", &run->too_slow);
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
    code_remark(codec, "probe_complaint", &question->probe_complaint);
    code_findings(codec, question->findings);
    code_list(codec, "typos", question->typos, describe_edit, add_edit, question->typos);
    code_names(codec, "reaches", question->reaches);
    code_names(codec, "prerequisites", question->prerequisites);
    code_list(codec, "runs", question->runs, describe_run, add_run, question);
}

static void *add_style(void *record) {
    return record_add_style(record);
}

static void describe_style(Codec *codec, void *value) {
    StyleCheck *check = value;
    code_number(codec, "share", &check->share);
    code_remarks(codec, "remarks", check->remarks);
    code_findings(codec, check->findings);
}

static void describe_record(Codec *codec, void *value) {
    Record *record = value;
    codec_require(codec, codec_has(codec, "questions", true));
    code_list(codec, "questions", record->questions, describe_question, add_question, record);
    code_findings(codec, record->findings);
    code_list(codec, "edits", record->edits, describe_edit, add_edit, record->edits);
    code_remarks(codec, "reviews", record->reviews);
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

/* ---- Results ---- */

static void *add_group(void *groups) {
    return LIST_ADD(groups, GroupShare, .share = 0);
}

static void describe_group(Codec *codec, void *value) {
    GroupShare *group = value;
    code_name(codec, "name", &group->name);
    code_number(codec, "weight", &group->weight);
    code_number(codec, "share", &group->share);
}

static void describe_override(Codec *codec, void *value) {
    Mark *mark = value;
    code_number(codec, "marked", &mark->tested_points);
    code_name(codec, "comment", &mark->override_comment);
}

static void *add_mend(void *mends) {
    return LIST_ADD(mends, Mend, .cost = 0);
}

static void describe_mend(Codec *codec, void *value) {
    Mend *mend = value;
    unsigned kind = mend->is_slip;
    code_choice(codec, "kind", &kind, TEXTS("typo", "slip"));
    mend->is_slip = kind;
    code_name(codec, "file", &mend->file);
    code_integer(codec, "line", &mend->line);
    code_name(codec, "before", &mend->before);
    code_name(codec, "after", &mend->after);
    code_number(codec, "cost", &mend->cost);
    code_text(codec, "paid_under", &mend->paid_under);
}

static void describe_reasoning(Codec *codec, Mark *mark) {
    if (codec_if(codec, mark->outcomes->len > 0)) {
        code_list(codec, "cases", mark->outcomes, describe_outcome, add_outcome, mark->outcomes);
        code_list(codec, "groups", mark->groups, describe_group, add_group, mark->groups);
    }
    if (codec_if(codec, mark->leak_penalty > 0)) {
        code_number(codec, "leak_penalty", &mark->leak_penalty);
    }
    if (codec_if(codec, mark->memory_penalty > 0)) {
        code_number(codec, "memory_penalty", &mark->memory_penalty);
    }
    if (codec_if(codec, mark->mends->len > 0)) {
        code_list(codec, "mends", mark->mends, describe_mend, add_mend, mark->mends);
    }
    mark->with_stand_ins = codec_has(codec, "stand_ins", mark->with_stand_ins);
    if (mark->with_stand_ins) {
        code_names(codec, "stand_ins", mark->stand_ins);
    }
    if (codec_if(codec, mark->prerequisites->len > 0)) {
        code_names(codec, "prerequisites", mark->prerequisites);
    }
    if (codec_if(codec, mark->notes->len > 0)) {
        code_remarks(codec, "notes", mark->notes);
    }
    mark->is_quality = !codec_has(codec, "findings", !mark->is_quality);
    if (!mark->is_quality) {
        code_findings(codec, mark->findings);
    }
}

static void *add_mark(void *marks) {
    return list_add(marks, mark_new());
}

static void describe_mark(Codec *codec, void *value) {
    Mark *mark = value;
    code_name(codec, "id", &mark->id);
    code_name(codec, "title", &mark->title);
    code_text(codec, "file", &mark->file);
    code_flag(codec, "bonus", &mark->bonus);
    code_number(codec, "out_of", &mark->out_of);
    code_choice(codec, "state", &mark->state,
                TEXTS("missing", "todo", "broken", "failed", "partial", "passed"));
    code_number(codec, "points", &mark->points);
    describe_reasoning(codec, mark);
    if (codec_if(codec, mark->override_comment != NULL)) {
        code_object(codec, "override", describe_override, mark);
    }
}

static void *add_source(void *sources) {
    return LIST_ADD(sources, SourceFile, .name = NULL);
}

static void describe_source(Codec *codec, void *value) {
    SourceFile *file = value;
    code_name(codec, "name", &file->name);
    code_name(codec, "origin", &file->origin);
    code_name(codec, "text", &file->text);
}

static void describe_result(Codec *codec, void *value) {
    Result *result = value;
    int format = RESULT_FORMAT;
    code_integer(codec, "format", &format);
    codec_require(codec, format == RESULT_FORMAT && codec_has(codec, "format", true));
    code_name(codec, "exam", &result->exam);
    code_name(codec, "exam_title", &result->exam_title);
    code_name(codec, "student", &result->student);
    code_text(codec, "participant", &result->participant);
    code_text(codec, "platform_prefix", &result->platform_prefix);
    code_choice(codec, "status", &result->status, STATUS_NAMES);
    code_remarks(codec, "reasons", result->reasons);
    code_number(codec, "out_of", &result->out_of);
    code_list(codec, "questions", result->marks, describe_mark, add_mark, result->marks);
    if (codec_if(codec, result->sources->len > 0)) {
        code_list(codec, "sources", result->sources, describe_source, add_source, result->sources);
    }
    if (result->status != STATUS_ERROR) {
        code_number(codec, "total", &result->total);
        code_number(codec, "bonus", &result->bonus);
        code_number(codec, "penalty", &result->penalty);
        code_findings(codec, result->findings);
        code_flag(codec, "memory_checked", &result->memory_checked);
        code_flag(codec, "sandboxed", &result->sandboxed);
    }
}

char *result_to_json(const Result *result) {
    return codec_write(describe_result, result, FORM_PUBLIC);
}

Result *result_from_json(const char *json) {
    g_autoptr(Result) result = result_new();
    return codec_read(describe_result, result, FORM_PUBLIC, json) ? g_steal_pointer(&result) : NULL;
}
