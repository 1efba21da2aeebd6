/* The JSON of a result. Its members are a promise to the teachers' scripts, down to which are left
 * out when empty. */
#include "base/list.h"
#include "model/record_json.h"
#include "model/result.h"

static const char *const STATUS_NAMES[] = {"error", "review", "ok", NULL};

const char *status_name(ResultStatus status) {
    return STATUS_NAMES[status];
}

const char *result_status_name(const Result *result) {
    return result->status == STATUS_ERROR && result->hand_in->is_absent
               ? "absent"
               : status_name(result->status);
}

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
        code_outcomes(codec, "cases", mark->outcomes);
        code_list(codec, "groups", mark->groups, describe_group, add_group, mark->groups);
    }
    if (codec_if(codec, mark->leak_penalty > 0)) {
        code_number(codec, "leak_penalty", &mark->leak_penalty);
    }
    if (codec_if(codec, mark->memory_penalty > 0)) {
        code_number(codec, "memory_penalty", &mark->memory_penalty);
    }
    if (codec_if(codec, mark->rule_penalty > 0)) {
        code_number(codec, "rule_penalty", &mark->rule_penalty);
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
