/* The JSON of a result. Its members are a promise to the teachers' scripts, down to which are left
 * out when empty. */
#include "base/list.h"
#include "model/record_json.h"
#include "model/result.h"

static const char *const STATUS_NAMES[] = {"error", "review", "ok", NULL};

const char *status_name(ResultStatus status) {
    return STATUS_NAMES[status];
}

const char *result_status_name(const ExamResult *result) {
    return result->status == STATUS_ERROR && result->hand_in->is_absent
               ? "absent"
               : status_name(result->status);
}

/* These three leave out what is 0, false or empty. */
static void code_figure(Codec *codec, const char *key, double *figure) {
    if (codec_if(codec, *figure != 0)) {
        code_number(codec, key, figure);
    }
}

static void code_sign(Codec *codec, const char *key, bool *flag) {
    if (codec_if(codec, *flag)) {
        code_flag(codec, key, flag);
    }
}

static void code_sentences(Codec *codec, const char *key, GPtrArray *messages) {
    if (codec_if(codec, messages->len > 0)) {
        code_messages(codec, key, messages);
    }
}

static void *add_receipt_line(void *receipt) {
    return LIST_ADD(receipt, ReceiptLine, .points = 0);
}

static void describe_receipt_line(Codec *codec, void *value) {
    ReceiptLine *line = value;
    code_number(codec, "points", &line->points);
    code_message(codec, "message", &line->what);
    codec_require(codec, line->what != NULL);
}

static void code_receipt(Codec *codec, GPtrArray *receipt) {
    if (codec_if(codec, receipt->len > 0)) {
        code_list(codec, "receipt", receipt, describe_receipt_line, add_receipt_line, receipt);
    }
}

static void *add_own_total(void *totals) {
    return LIST_ADD(totals, OwnTotal, .receipt = receipt_new());
}

static void describe_own_total(Codec *codec, void *value) {
    OwnTotal *own = value;
    code_name(codec, "member", &own->member);
    code_number(codec, "total", &own->total);
    code_figure(codec, "days_late", &own->days_late);
    code_figure(codec, "late_penalty", &own->late_penalty);
    code_figure(codec, "adjustment", &own->adjustment);
    code_receipt(codec, own->receipt);
}

static void *add_comment(void *comments) {
    return LIST_ADD(comments, Comment, .line = 0);
}

static void describe_comment(Codec *codec, void *value) {
    Comment *comment = value;
    code_name(codec, "text", &comment->text);
    code_text(codec, "file", &comment->file);
    if (codec_if(codec, comment->file != NULL)) {
        code_integer(codec, "line", &comment->line);
    }
    code_text(codec, "id", &comment->id);
}

static void code_comments(Codec *codec, GPtrArray *comments) {
    if (codec_if(codec, comments->len > 0)) {
        code_list(codec, "comments", comments, describe_comment, add_comment, comments);
    }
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
    code_figure(codec, "unmended", &mend->unmended);
    code_sign(codec, "partial", &mend->is_partial);
    code_sign(codec, "unused", &mend->is_unused);
    code_sign(codec, "offered", &mend->is_offered);
    code_figure(codec, "mended", &mend->mended);
    code_sign(codec, "accepted", &mend->is_accepted);
    code_sign(codec, "refused", &mend->is_refused);
}

static void describe_reasoning(Codec *codec, Mark *mark) {
    if (codec_if(codec, mark->outcomes->len > 0)) {
        code_outcomes(codec, "cases", mark->outcomes);
        code_list(codec, "groups", mark->groups, describe_group, add_group, mark->groups);
    }
    mark->may_hide_more = !codec_has(codec, "hidden", !mark->may_hide_more);
    if (!mark->may_hide_more) {
        code_names(codec, "hidden", mark->hidden);
    }
    code_figure(codec, "leak_penalty", &mark->leak_penalty);
    code_figure(codec, "memory_penalty", &mark->memory_penalty);
    code_figure(codec, "wording_penalty", &mark->wording_penalty);
    code_figure(codec, "rule_penalty", &mark->rule_penalty);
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
    code_sentences(codec, "notes", mark->notes);
    mark->is_quality = !codec_has(codec, "findings", !mark->is_quality);
    if (!mark->is_quality) {
        code_findings(codec, mark->findings);
    }
}

static void describe_decided(Codec *codec, Mark *mark) {
    if (codec_has(codec, "override", mark->override_comment != NULL)) {
        code_object(codec, "override", describe_override, mark);
    } else if (codec_has(codec, "tested", mark->rulings->len > 0)) {
        code_number(codec, "tested", &mark->tested_points);
    } else {
        mark->tested_points = mark->points;
    }
    code_receipt(codec, mark->receipt);
    code_sentences(codec, "rulings", mark->rulings);
    code_comments(codec, mark->comments);
    code_sign(codec, "cancelled", &mark->is_cancelled);
    code_sign(codec, "seen", &mark->is_seen);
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
    describe_decided(codec, mark);
}

static void *add_item(void *items) {
    return LIST_ADD(items, ReviewItem, .line = 0);
}

static void describe_item(Codec *codec, void *value) {
    ReviewItem *item = value;
    code_message(codec, "reason", &item->reason);
    codec_require(codec, item->reason != NULL);
    code_text(codec, "detail", &item->detail);
    code_name(codec, "key", &item->key);
    code_text(codec, "question", &item->question);
    code_text(codec, "file", &item->file);
    code_integer(codec, "line", &item->line);
    if (codec_has(codec, "proposal", item->proposal != NULL)) {
        item->proposal = item->proposal != NULL ? item->proposal : g_new0(Proposal, 1);
        code_object(codec, "proposal", describe_proposal, item->proposal);
    }
    code_choice(codec, "origin", &item->origin,
                TEXTS("intake", "attendance", "marking", "decisions"));
    code_flag(codec, "open", &item->is_open);
}

static void describe_policies(Codec *codec, ExamResult *result) {
    if (codec_has(codec, "style_cost", result->style_cost != result->penalty)) {
        code_number(codec, "style_cost", &result->style_cost);
    } else {
        result->style_cost = result->penalty;
    }
    code_hand_in(codec, result->hand_in);
    code_text(codec, "deadline", &result->deadline);
    code_figure(codec, "late_per_day", &result->late_per_day);
    code_figure(codec, "grace_minutes", &result->grace_minutes);
    result->has_late_policy = codec_has(codec, "days_late", result->has_late_policy);
    if (result->has_late_policy) {
        code_number(codec, "days_late", &result->days_late);
        code_number(codec, "late_penalty", &result->late_penalty);
    }
    code_figure(codec, "adjustment", &result->adjustment);
    code_receipt(codec, result->receipt);
    if (codec_if(codec, result->own_totals->len > 0)) {
        code_list(codec, "own_totals", result->own_totals, describe_own_total, add_own_total,
                  result->own_totals);
    }
    code_sentences(codec, "rulings", result->rulings);
    code_comments(codec, result->comments);
    if (codec_if(codec, result->decisions->len > 0)) {
        code_decisions(codec, result->decisions);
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
    ExamResult *result = value;
    int format = RESULT_FORMAT;
    code_integer(codec, "format", &format);
    codec_require(codec, format == RESULT_FORMAT && codec_has(codec, "format", true));
    code_name(codec, "exam", &result->exam);
    code_name(codec, "exam_title", &result->exam_title);
    code_name(codec, "student", &result->student);
    code_text(codec, "participant", &result->participant);
    code_text(codec, "platform_prefix", &result->platform_prefix);
    code_choice(codec, "status", &result->status, STATUS_NAMES);
    code_messages(codec, "reasons", result->reasons);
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
    code_text(codec, "unmarked", &result->unmarked);
    if (codec_if(codec, result->items->len > 0)) {
        code_list(codec, "items", result->items, describe_item, add_item, result->items);
    }
    describe_policies(codec, result);
}

char *result_to_json(const ExamResult *result) {
    return codec_write(describe_result, result, FORM_PUBLIC);
}

/* The first release stored only the words of its reasons. If it gave no mark, the last says why. */
static void recover_items(ExamResult *result) {
    g_autoptr(Message) opening = MESSAGE(MSG_ONLY_OVERRIDES, "");
    FOR_EACH (const Message, reason, result->reasons) {
        const bool is_last = reason_index + 1 == result->reasons->len;
        if (is_last && g_str_has_prefix(reason->text, opening->text)) {
            result->unmarked = g_strdup(reason->text + strlen(opening->text));
        } else if (is_last && result->status == STATUS_ERROR) {
            result->unmarked = g_strdup(reason->text);
        } else {
            result_add_item(result, reason, ITEM_OF_INTAKE, NULL);
        }
    }
}

static ExamResult *read_result(const char *json, Form form) {
    g_autoptr(ExamResult) result = result_new();
    if (!codec_read(describe_result, result, form, json)) {
        return NULL;
    }
    result->work = fingerprint_of_work(result->sources);
    return g_steal_pointer(&result);
}

ExamResult *result_from_json(const char *json) {
    ExamResult *result = read_result(json, FORM_PUBLIC);
    if (result != NULL && result->items->len == 0 && result->unmarked == NULL) {
        recover_items(result);
    }
    return result;
}

char *result_to_store(const ExamResult *result) {
    return codec_write(describe_result, result, FORM_STORED);
}

ExamResult *result_from_store(const char *json) {
    return read_result(json, FORM_STORED);
}
