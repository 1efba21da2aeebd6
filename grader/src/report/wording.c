#include "report/wording.h"

#include "base/list.h"
#include "base/text.h"

const char *const TONE_NAMES[] = {"full", "part", "none", "todo"};

static const struct {
    MessageId label;
    const char *style;
} FINDING_KINDS[] = {
    [FINDING_ERROR] = {MSG_KIND_ERROR, "error"},
    [FINDING_WARNING] = {MSG_KIND_WARNING, "warning"},
    [FINDING_BUILD] = {MSG_KIND_BUILD, "build"},
    [FINDING_MEMORY] = {MSG_KIND_MEMORY, "memory"},
    [FINDING_LEAK] = {MSG_KIND_LEAK, "leak"},
    [FINDING_CRASH] = {MSG_KIND_CRASH, "crash"},
    [FINDING_INDENTATION] = {MSG_KIND_INDENTATION, "indentation"},
    [FINDING_COMMENTS] = {MSG_KIND_COMMENTS, "comments"},
    [FINDING_TIMEOUT] = {MSG_KIND_TIMEOUT, "crash"},
    [FINDING_CAUSE] = {MSG_KIND_CAUSE, "warning"},
    [FINDING_NOTE] = {MSG_KIND_NOTE, "advice"},
    [FINDING_RULE] = {MSG_KIND_RULE, "error"},
};

bool earned_everything(const Mark *mark) {
    return mark->out_of > 0 ? round_points(mark->points) >= round_points(mark->out_of)
                            : mark->state == MARK_PASSED;
}

guint count_slips(const Mark *mark) {
    guint slips = 0;
    FOR_EACH (const Mend, mend, mark->mends) {
        slips += mend->is_slip && (!mend->is_offered || mend->is_accepted);
    }
    return slips;
}

bool is_marked_with_slip(const Mark *mark) {
    FOR_EACH (const Mend, mend, mark->mends) {
        if (mend->is_slip && mend_counts(mend)) {
            return true;
        }
    }
    return false;
}

bool has_mended_typo(const Mark *mark) {
    FOR_EACH (const Mend, mend, mark->mends) {
        if (!mend->is_slip) {
            return true;
        }
    }
    return false;
}

bool has_failure(const Mark *mark) {
    bool has_one = false;
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        has_one |= outcome->status == OUTCOME_FAILED;
    }
    return has_one;
}

const char *mended_line(const Mend *mend) {
    return *mend->after != '\0' ? mend->after : fixed_words(MSG_LINE_REMOVED);
}

static MessageId label_of(const Mark *mark) {
    static const MessageId labels[] = {
        [MARK_MISSING] = MSG_LABEL_MISSING, [MARK_TODO] = MSG_LABEL_TODO,
        [MARK_BROKEN] = MSG_LABEL_BROKEN,   [MARK_FAILED] = MSG_LABEL_FAILED,
        [MARK_PARTIAL] = MSG_LABEL_PARTIAL, [MARK_PASSED] = MSG_LABEL_PASSED,
    };
    if (mark->is_cancelled) {
        return MSG_LABEL_CANCELLED;
    }
    if (mark->override_comment != NULL ||
        (mark->rulings->len > 0 && mark->points != mark->tested_points)) {
        return mark->override_comment != NULL ? MSG_LABEL_SET : MSG_LABEL_ADJUSTED;
    }
    if (mark->state == MARK_FAILED && mark->prerequisites->len > 0) {
        return MSG_LABEL_BLOCKED;
    }
    double lost_to_mends = 0;
    FOR_EACH (const Mend, mend, mark->mends) {
        lost_to_mends += mend_counts(mend) ? mend->cost : 0;
    }
    const double explained = mark->leak_penalty + mark->memory_penalty + mark->wording_penalty +
                             mark->rule_penalty + lost_to_mends;
    if (explained == 0 || mark->points + explained + 0.002 <= mark->out_of) {
        return labels[mark->state];
    }
    const double dearest = MAX(MAX(mark->memory_penalty, lost_to_mends),
                               MAX(mark->wording_penalty, mark->leak_penalty));
    return mark->rule_penalty > 0            ? MSG_LABEL_RULE
           : is_marked_with_slip(mark)       ? MSG_LABEL_SLIP
           : dearest == mark->memory_penalty ? MSG_LABEL_MEMORY
           : dearest == lost_to_mends        ? MSG_LABEL_TYPO
           : dearest == mark->leak_penalty   ? MSG_LABEL_LEAK
                                             : MSG_LABEL_WORDING;
}

const char *mark_label(const Mark *mark) {
    return fixed_words(label_of(mark));
}

Tone mark_tone(const Mark *mark) {
    return mark->is_cancelled         ? TONE_TODO
           : earned_everything(mark)  ? TONE_FULL
           : mark->points > 0         ? TONE_PART
           : mark->state == MARK_TODO ? TONE_TODO
                                      : TONE_NONE;
}

Content *content_set_mark(Content *content, const Mark *mark) {
    return content_set(content, {"id", .text = mark->id}, {"title", .text = mark->title},
                       {"bonus", .number = mark->bonus}, {"points", .number = mark->points},
                       {"out_of", .number = mark->out_of}, {"label", .text = mark_label(mark)},
                       {"tone", .text = TONE_NAMES[mark_tone(mark)]});
}

void content_add_messages(Content *content, const char *list, const GPtrArray *messages) {
    content_list(content, list);
    FOR_EACH (const Message, message, messages) {
        content_add(content, list, {"text", .text = message->text});
    }
}

bool shows_outcomes(const Mark *mark) {
    return mark->state != MARK_TODO && mark->state != MARK_MISSING;
}

const char *outcome_title(const Outcome *outcome) {
    return *or_empty(outcome->title) != '\0' ? outcome->title : outcome->name;
}

const char *finding_label(const Finding *finding) {
    return fixed_words(FINDING_KINDS[finding->kind].label);
}

const char *finding_style(const Finding *finding) {
    return FINDING_KINDS[finding->kind].style;
}

bool memory_went_unchecked(const ExamResult *result) {
    bool has_run = false;
    FOR_EACH (const Mark, mark, result->marks) {
        has_run |= !mark->is_quality && mark->outcomes->len > 0 && shows_outcomes(mark);
    }
    return has_run && !result->memory_checked;
}

GPtrArray *total_messages(const ExamResult *result) {
    GPtrArray *messages = messages_new();
    if (result->own_totals->len > 0) {
        add_message(messages, MSG_OWN_TOTALS);
    }
    if (memory_went_unchecked(result)) {
        add_message(messages, MSG_MEMORY_UNCHECKED);
    }
    return messages;
}

void content_add_receipt(Content *content, const GPtrArray *receipt) {
    content_list(content, "receipt");
    FOR_EACH (const ReceiptLine, line, receipt) {
        const PointsText figure =
            line_index == 0 ? format_points(line->points) : format_change(line->points);
        if (receipt->len > 1) {
            content_add(content, "receipt", {"text", .text = line->what->text},
                        {"figure", .text = figure.text});
        }
    }
}

const char *plural(double count) {
    return count == 1 ? "" : "s";
}

const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

char *one_line(const char *text, glong width) {
    char *line = g_strdelimit(printable(text), "\n\t", ' ');
    if (g_utf8_strlen(line, -1) > width) {
        memcpy(g_utf8_offset_to_pointer(line, width - 3), "...", sizeof "...");
    }
    return line;
}

static bool is_on_line_of(const Finding *finding, const Mend *mend) {
    return !mend->is_slip && finding->line == mend->line &&
           g_strcmp0(finding->file, mend->file) == 0;
}

bool is_left_out(const ExamResult *result, const Mend *mend) {
    FOR_EACH (const Finding, finding, result->findings) {
        if (finding->what->id == MSG_STATEMENT_SET_ASIDE && is_on_line_of(finding, mend)) {
            return true;
        }
    }
    return false;
}

Finding *error_behind(const ExamResult *result, const Mend *mend) {
    FOR_EACH (Finding, finding, result->findings) {
        if (finding->kind == FINDING_ERROR && is_on_line_of(finding, mend)) {
            return finding;
        }
    }
    return NULL;
}
