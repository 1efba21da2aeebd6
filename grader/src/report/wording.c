#include "report/wording.h"

#include "base/list.h"
#include "base/text.h"

enum { LONGEST_QUOTE = 200 };

const char *const TONE_NAMES[] = {"full", "part", "none", "todo"};

static const struct {
    const char *label, *style;
} FINDING_KINDS[] = {
    [FINDING_ERROR] = {"Compile error", "error"},
    [FINDING_WARNING] = {"Warning", "warning"},
    [FINDING_BUILD] = {"Build problem", "build"},
    [FINDING_MEMORY] = {"Memory error", "memory"},
    [FINDING_LEAK] = {"Memory leak", "leak"},
    [FINDING_CRASH] = {"Crash", "crash"},
    [FINDING_INDENTATION] = {"Indentation", "indentation"},
    [FINDING_COMMENTS] = {"Comments", "comments"},
    [FINDING_TIMEOUT] = {"Out of time", "crash"},
    [FINDING_CAUSE] = {"Likely mistake", "warning"},
    [FINDING_NOTE] = {"Note", "advice"},
    [FINDING_RULE] = {"Rule broken", "error"},
};

bool earned_everything(const Mark *mark) {
    return mark->out_of > 0 ? round_points(mark->points) >= round_points(mark->out_of)
                            : mark->state == MARK_PASSED;
}

guint count_slips(const Mark *mark) {
    guint slips = 0;
    FOR_EACH (const Mend, mend, mark->mends) {
        slips += mend->is_slip;
    }
    return slips;
}

const char *mended_line(const Mend *mend) {
    return *mend->after != '\0' ? mend->after : "(nothing)";
}

bool costs_stand(const Mark *mark) {
    return mark->override_comment == NULL && !mark->is_cancelled &&
           !(mark->rulings->len > 0 && earned_everything(mark));
}

Message *mend_message(const Mark *mark, const Mend *mend) {
    g_autoptr(Message) price =
        !costs_stand(mark) ? MESSAGE(MSG_MEND_OVERRULED)
        : mend->is_refused ? MESSAGE(MSG_MEND_REFUSED)
        : mend->cost > 0
            ? MESSAGE(MSG_MEND_COSTS, format_points(mend->cost).text, plural(mend->cost))
        : mend->paid_under != NULL ? MESSAGE(MSG_MEND_PAID, mend->paid_under)
                                   : MESSAGE(MSG_MEND_FREE);
    return MESSAGE(mend->is_slip ? MSG_SLIP_MENDED : MSG_TYPO_MENDED, mend->file,
                   DIGITS(mend->line), price->text);
}

const char *mark_label(const Mark *mark) {
    static const char *const labels[] = {
        [MARK_MISSING] = "file missing",    [MARK_TODO] = "to do",
        [MARK_BROKEN] = "does not compile", [MARK_FAILED] = "failed",
        [MARK_PARTIAL] = "partly right",    [MARK_PASSED] = "passed",
    };
    if (mark->is_cancelled) {
        return "cancelled";
    }
    if (mark->override_comment != NULL || mark->rulings->len > 0) {
        return mark->override_comment != NULL ? "set by the teacher" : "adjusted by the teacher";
    }
    if (mark->state == MARK_FAILED && mark->prerequisites->len > 0) {
        return "blocked";
    }
    double lost_to_mends = 0;
    FOR_EACH (const Mend, mend, mark->mends) {
        lost_to_mends += mend->is_refused ? 0 : mend->cost;
    }
    const double explained =
        mark->leak_penalty + mark->memory_penalty + mark->rule_penalty + lost_to_mends;
    if (explained == 0 || mark->points + explained + 0.002 <= mark->out_of) {
        return labels[mark->state];
    }
    return mark->rule_penalty > 0     ? "rule broken"
           : count_slips(mark) > 0    ? "small slip"
           : mark->memory_penalty > 0 ? "memory error"
           : lost_to_mends > 0        ? "typo"
                                      : "memory leak";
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

bool has_input(const char *dialogue) {
    return g_str_has_prefix(dialogue, "> ") || strstr(dialogue, "\n> ") != NULL;
}

const char *finding_label(const Finding *finding) {
    return FINDING_KINDS[finding->kind].label;
}

const char *finding_style(const Finding *finding) {
    return FINDING_KINDS[finding->kind].style;
}

char *finding_place(const Finding *finding) {
    const char *file = or_empty(finding->file);
    return *file != '\0' && finding->line > 0 ? g_strdup_printf("%s:%d", file, finding->line)
                                              : g_strdup(file);
}

static char *line_of(const char *text, int number) {
    for (int line = 1; line < number && text != NULL; line++) {
        text = strchr(text, '\n');
        text = text != NULL ? text + 1 : NULL;
    }
    if (text == NULL || number < 1) {
        return NULL;
    }
    g_autofree char *line = g_strstrip(g_strndup(text, strcspn(text, "\n")));
    return *line != '\0' ? one_line(line, LONGEST_QUOTE) : NULL;
}

char *finding_source_line(const ExamResult *result, const Finding *finding) {
    FOR_EACH (const SourceFile, source, result->sources) {
        if (g_strcmp0(source->name, finding->file) == 0) {
            return line_of(source->text, finding->line);
        }
    }
    return NULL;
}

GPtrArray *unseen_findings(const GPtrArray *findings, GPtrArray *seen) {
    GPtrArray *unseen = findings_new();
    FOR_EACH (const Finding, finding, findings) {
        if (!findings_have(seen, finding)) {
            g_ptr_array_add(seen, finding_ref(finding));
            g_ptr_array_add(unseen, finding_ref(finding));
        }
    }
    return unseen;
}

bool memory_went_unchecked(const ExamResult *result) {
    bool has_run = false;
    FOR_EACH (const Mark, mark, result->marks) {
        has_run |= !mark->is_quality && mark->outcomes->len > 0 && shows_outcomes(mark);
    }
    return has_run && !result->memory_checked;
}

static void add_cost(GPtrArray *messages, MessageId id, double points) {
    if (points > 0) {
        add_message(messages, id, format_points(points).text, plural(points));
    }
}

GPtrArray *mark_messages(const Mark *mark) {
    GPtrArray *messages = messages_new();
    messages_extend(messages, mark->notes);
    if (mark->state == MARK_TODO && messages->len == 0) {
        messages_take(messages, mark->file != NULL ? MESSAGE(MSG_NOT_STARTED_IN, mark->file)
                                                   : MESSAGE(MSG_NOT_STARTED));
    }
    if (costs_stand(mark)) {
        add_cost(messages, MSG_LEAK_COST, mark->leak_penalty);
        add_cost(messages, MSG_MEMORY_COST, mark->memory_penalty);
        add_cost(messages, MSG_RULE_COST, mark->rule_penalty);
    }
    if (mark->stand_ins->len > 0 && shows_outcomes(mark)) {
        g_autofree char *names = names_joined(mark->stand_ins, ", ");
        add_message(messages, MSG_STOOD_IN, names);
    }
    messages_extend(messages, mark->rulings);
    return messages;
}

GPtrArray *total_messages(const ExamResult *result) {
    GPtrArray *messages = messages_new();
    if (result->bonus > 0) {
        add_message(messages, MSG_BONUS_EARNED, format_points(result->bonus).text,
                    format_points(result->out_of).text);
    }
    if (result->penalty > 0) {
        add_message(messages, MSG_STYLE_PENALTY, format_points(result->penalty).text);
    }
    messages_extend(messages, result->rulings);
    if (memory_went_unchecked(result)) {
        add_message(messages, MSG_MEMORY_UNCHECKED);
    }
    return messages;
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
