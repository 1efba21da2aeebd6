#include "report/result_view.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

enum {
    LONGEST_BLOCK = 5000,
    LONGEST_QUOTE = 200,
    MOST_FINDINGS = 30,
    MOST_OPEN_FAILURES = 3,
    MOST_PICTURES = 2, /* Pairs, for one question. */
};

typedef struct {
    const ExamResult *result;
    const GPtrArray *listings; /* Content, for each of the result's sources; or NULL. */
    GPtrArray *placed;         /* The findings that already stand beside their lines. */
    bool omits_hints;
} Builder;

/* Whether what the grader charged still bears on a mark. It does not once the teacher has set the
 * mark, raised it to the full or cancelled the question. */
static bool costs_stand(const Mark *mark) {
    return mark->override_comment == NULL && !mark->is_cancelled &&
           !(mark->rulings->len > 0 && earned_everything(mark));
}

static Message *mend_message(const ExamResult *result, const Mark *mark, const Mend *mend) {
    g_autoptr(Message) price = !costs_stand(mark)   ? MESSAGE(MSG_MEND_OVERRULED)
                               : mend->is_refused   ? MESSAGE(MSG_MEND_REFUSED)
                               : mend->is_unused    ? MESSAGE(MSG_MEND_UNUSED)
                               : !mend_counts(mend) ? MESSAGE(MSG_MEND_AWAITED)
                               : mend->cost > 0
                                   ? MESSAGE(MSG_MEND_COSTS, format_points(mend->cost).text)
                               : mend->paid_under != NULL ? MESSAGE(MSG_MEND_PAID, mend->paid_under)
                                                          : MESSAGE(MSG_MEND_FREE);
    int slips = 0;
    FOR_EACH (const Mend, other, mark->mends) {
        slips += other->is_slip;
    }
    return MESSAGE(mend->is_partial            ? MSG_SLIP_AMONG_FAULTS
                   : mend->is_slip             ? slips > 1 ? MSG_SLIPS_MENDED : MSG_SLIP_MENDED
                   : is_left_out(result, mend) ? MSG_LEFT_OUT
                                               : MSG_TYPO_MENDED,
                   mend->file, DIGITS(mend->line), price->text);
}

static bool has_input(const char *dialogue) {
    return g_str_has_prefix(dialogue, "> ") || strstr(dialogue, "\n> ") != NULL;
}

/* One line loses more blocks in one test than in another. */
static bool is_told(const GPtrArray *seen, const Finding *finding) {
    FOR_EACH (const Finding, told, seen) {
        if (told->kind == FINDING_LEAK && finding->kind == FINDING_LEAK &&
            told->what->id == finding->what->id && told->line == finding->line &&
            g_strcmp0(told->file, finding->file) == 0) {
            return true;
        }
    }
    return findings_have(seen, finding);
}

/* Those that are not in `seen`, which gains them: a fault that many tests meet is told once. */
static GPtrArray *unseen_findings(const GPtrArray *findings, GPtrArray *seen) {
    GPtrArray *unseen = findings_new();
    FOR_EACH (const Finding, finding, findings) {
        if (!is_told(seen, finding)) {
            g_ptr_array_add(seen, finding_ref(finding));
            g_ptr_array_add(unseen, finding_ref(finding));
        }
    }
    return unseen;
}

static GPtrArray *mark_messages(const Mark *mark) {
    GPtrArray *messages = messages_new();
    messages_extend(messages, mark->notes);
    if (mark->state == MARK_TODO && messages->len == 0) {
        messages_take(messages, mark->file != NULL ? MESSAGE(MSG_NOT_STARTED_IN, mark->file)
                                                   : MESSAGE(MSG_NOT_STARTED));
    }
    if (mark->stand_ins->len > 0 && shows_outcomes(mark)) {
        g_autofree char *names = names_joined(mark->stand_ins, ", ");
        add_message(messages, MSG_STOOD_IN, names);
    }
    return messages;
}

static char *cut_block(const char *text) {
    return g_strchomp(shorten(or_empty(text), LONGEST_BLOCK));
}

static void set_block(Content *content, const char *name, const char *text) {
    g_autofree char *cut = cut_block(text);
    content_set(content, {name, .text = cut});
}

/* ---- Places in the student's files ---- */

/* The index of a file in the result's sources, or -1. */
static int find_source(const ExamResult *result, const char *file) {
    FOR_EACH (const SourceFile, source, result->sources) {
        if (g_strcmp0(source->name, file) == 0) {
            return (int)source_index;
        }
    }
    return -1;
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

/* Without its indentation; or NULL. */
static char *quote_line(const ExamResult *result, const char *file, int line) {
    const int source = find_source(result, file);
    return source >= 0 ? line_of(((const SourceFile *)result->sources->pdata[source])->text, line)
                       : NULL;
}

/* The id of a line's element, or of the whole file's for line 0. The caller frees it. */
static char *anchor_name(int source, int line) {
    return line > 0 ? g_strdup_printf("file%d-line%d", source + 1, line)
                    : g_strdup_printf("file%d", source + 1);
}

/* Unfolds a file, and returns one of its lines, or NULL. That gets an anchor, as does `referrer`.
 */
static Content *anchor_line(const Builder *builder, const char *file, int line, Content *referrer) {
    const int source = find_source(builder->result, file);
    if (source < 0 || builder->listings == NULL) {
        return NULL;
    }
    Content *listing = builder->listings->pdata[source];
    const GPtrArray *lines = content_list(listing, "lines");
    const bool is_listed = (guint)line - 1 < lines->len;
    g_autofree char *anchor = anchor_name(source, is_listed ? line : 0);
    content_set(listing, {"open", .number = true});
    if (referrer != NULL) {
        content_set(referrer, {"anchor", .text = anchor});
    }
    return is_listed ? content_set(lines->pdata[line - 1], {"anchor", .text = anchor},
                                   {"lit", .number = true})
                     : NULL;
}

static void set_place(Content *content, const char *file, int line) {
    const char *name = or_empty(file);
    g_autofree char *place =
        *name != '\0' && line > 0 ? g_strdup_printf("%s:%d", name, line) : g_strdup(name);
    content_set(content, {"place", .text = place}, {"line", .number = line});
}

void add_reasons(Content *content, const ExamResult *result, bool with_details) {
    content_list(content, "reasons");
    if (result->items->len == 0) {
        content_add_messages(content, "reasons", result->reasons);
    }
    FOR_EACH (const ReviewItem, item, result->items) {
        const int source = find_source(result, item->file);
        g_autofree char *anchor = source >= 0 ? anchor_name(source, item->line) : NULL;
        const Mark *mark = item->question != NULL ? result_mark(result, item->question) : NULL;
        if (item->is_open) {
            Content *reason = content_add(
                content, "reasons", {"text", .text = item->reason->text},
                {"question", .text = mark != NULL && item->line > 0 ? mark->id : NULL},
                {"detail", .text = with_details ? item->detail : NULL},
                {"target",
                 .text = mark != NULL && (anchor == NULL || item->line == 0) ? mark->id : anchor});
            set_place(reason, source >= 0 && item->line > 0 ? item->file : NULL, item->line);
        }
    }
}

void add_members(Content *content, const ExamResult *result) {
    content_list(content, "members");
    FOR_EACH (const Member, member, result->hand_in->members) {
        if (result->hand_in->members->len > 1) {
            content_add(content, "members", {"name", .text = member->name});
        }
    }
}

static void add_comments(const Builder *builder, Content *parent, const GPtrArray *comments) {
    content_list(parent, "comments");
    FOR_EACH (const Comment, comment, comments) {
        g_autofree char *quote = quote_line(builder->result, comment->file, comment->line);
        Content *item = content_add(parent, "comments", {"text", .text = comment->text},
                                    {"quote", .text = quote});
        set_place(item, comment->file, comment->line);
        Content *line = anchor_line(builder, comment->file, comment->line, item);
        if (line != NULL) {
            content_add(line, "line_comments", {"text", .text = comment->text});
        }
    }
}

/* ---- Findings and failures ---- */

static Content *add_finding(const Builder *builder, Content *parent, const char *list,
                            const Finding *finding) {
    g_autofree char *quote = quote_line(builder->result, finding->file, finding->line);
    Content *item = content_add(
        parent, list, {"label", .text = finding_label(finding)},
        {"kind", .text = finding_style(finding)}, {"quote", .text = quote},
        {"lacks_comment", .number = finding->kind == FINDING_COMMENTS && finding->line > 0});
    set_place(item, finding->file, finding->line);
    set_block(item, "message", finding->what->text);
    set_block(item, "raw", finding->raw);
    return item;
}

static void place_beside_lines(const Builder *builder, const GPtrArray *findings) {
    g_autoptr(GPtrArray) unplaced = unseen_findings(findings, builder->placed);
    FOR_EACH (const Finding, finding, unplaced) {
        Content *line = anchor_line(builder, finding->file, finding->line, NULL);
        if (line != NULL) {
            add_finding(builder, line, "beside", finding);
        }
    }
}

/* Those that are not in `seen`, which gains them. A page leaves out those that are `surplus`. */
static void add_findings(const Builder *builder, Content *parent, const char *list,
                         const GPtrArray *findings, GPtrArray *seen) {
    g_autoptr(GPtrArray) unseen = unseen_findings(findings, seen);
    content_list(parent, list);
    FOR_EACH (const Finding, finding, unseen) {
        Content *item = add_finding(builder, parent, list, finding);
        anchor_line(builder, finding->file, finding->line, item);
        content_set(
            item, {"surplus", .number = finding_index >= MOST_FINDINGS},
            {"more", .number = finding_index == MOST_FINDINGS ? unseen->len - MOST_FINDINGS : 0});
    }
    place_beside_lines(builder, unseen);
}

static void add_dialogue(Content *failure, const char *dialogue) {
    g_autofree char *cut = cut_block(dialogue);
    g_auto(GStrv) texts = g_strsplit(cut, "\n", -1);
    const GPtrArray *lines = content_add_lines(failure, "dialogue", cut);
    FOR_EACH (Content, line, lines) {
        content_set(line, {"typed", .number = has_input(texts[line_index])});
    }
    content_set(failure, {"caption", .text = fixed_words(has_input(cut) ? MSG_WHAT_HAPPENED
                                                                        : MSG_WHAT_WAS_PRINTED)});
}

/* The page shrinks a grid until its widest line fits. The last line may be a legend, and wraps. */
static void set_grids(Content *failure, const char *grids) {
    g_autofree char *cut = cut_block(grids);
    g_auto(GStrv) lines = g_strsplit(cut, "\n", -1);
    glong widest = 1;
    for (char **line = lines; *line != NULL && line[1] != NULL; line++) {
        widest = MAX(widest, g_utf8_strlen(*line, -1));
    }
    content_set(failure, {"grids", .text = cut}, {"columns", .number = (double)widest});
}

static Content *add_failure(const Builder *builder, Content *question, const Outcome *outcome,
                            GPtrArray *seen) {
    const bool is_open = content_list(question, "failures")->len < MOST_OPEN_FAILURES;
    Content *failure = content_add(question, "failures", {"title", .text = outcome_title(outcome)},
                                   {"open", .number = is_open});
    set_block(failure, "message", outcome->message != NULL ? outcome->message->text : NULL);
    set_block(failure, "hint", builder->omits_hints ? NULL : outcome->hint);
    set_block(failure, "trace", outcome->trace);
    set_grids(failure, outcome->grids);
    add_dialogue(failure, outcome->dialogue);
    add_findings(builder, failure, "findings", outcome->findings, seen);
    return failure;
}

static bool fails_by_wording(const Outcome *outcome) {
    return outcome->status == OUTCOME_FAILED && outcome->share == 1 && outcome->findings->len == 0;
}

/* Only the first few failures are shown in full, so those that cost their points come first. */
static int wording_last(const void *first, const void *second) {
    return fails_by_wording(*(const Outcome *const *)first) -
           fails_by_wording(*(const Outcome *const *)second);
}

static void add_outcomes(const Builder *builder, Content *question, const GPtrArray *outcomes,
                         GPtrArray *seen) {
    int passed = 0;
    int pictured = 0;
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)outcomes, NULL, NULL);
    g_ptr_array_sort(sorted, wording_last);
    FOR_EACH (const Outcome, outcome, sorted) {
        if (outcome->status != OUTCOME_FAILED) {
            passed += outcome->status == OUTCOME_PASSED;
            place_beside_lines(builder, outcome->findings);
            content_add(question, "other_cases", {"title", .text = outcome_title(outcome)},
                        {"skipped", .number = outcome->status == OUTCOME_SKIPPED});
            continue;
        }
        Content *failure = add_failure(builder, question, outcome, seen);
        if ((outcome->actual_picture != NULL || outcome->expected_picture != NULL) &&
            pictured++ < MOST_PICTURES) {
            content_add(failure, "pictures", {"actual", .text = outcome->actual_picture},
                        {"expected", .text = outcome->expected_picture});
        }
    }
    content_set(question, {"passed_count", .number = passed},
                {"case_count", .number = outcomes->len});
}

/* ---- Questions, and the whole ---- */

static bool has_refused_mend(const Mark *mark) {
    FOR_EACH (const Mend, mend, mark->mends) {
        if (mend->is_refused) {
            return true;
        }
    }
    return false;
}

/* How the points were shared out, where that explains a partial mark. */
static void add_groups(Content *question, const Mark *mark) {
    double weights = 0;
    FOR_EACH (const GroupShare, group, mark->groups) {
        weights += group->weight;
    }
    if (mark->state != MARK_PARTIAL || mark->groups->len < 2 || is_marked_with_slip(mark) ||
        weights <= 0 || !costs_stand(mark) || has_refused_mend(mark)) {
        return;
    }
    FOR_EACH (const GroupShare, group, mark->groups) {
        const double worth = mark->out_of * group->weight / weights;
        g_autofree char *name = g_strdelimit(g_strdup(group->name), "_", ' ');
        content_add(question, "groups", {"name", .text = name}, {"worth", .number = worth},
                    {"earned", .number = worth * group->share});
    }
}

/* A mend that spans several lines would mislead under one of them, so that line is only lit. */
static void add_mend(const Builder *builder, Content *question, const Mark *mark,
                     const Mend *mend) {
    g_autoptr(Message) heading = mend_message(builder->result, mark, mend);
    Content *item = content_add(
        question, "mends", {"heading", .text = heading->text}, {"before", .text = mend->before},
        {"after", .text = mended_line(mend)}, {"is_slip", .number = mend->is_slip});
    Content *line = anchor_line(builder, mend->file, mend->line, item);
    const char *text = line != NULL ? content_text(line, "text") : NULL;
    if (text != NULL && strstr(text, mend->before) != NULL) {
        g_autofree char *indented =
            g_strdup_printf("%.*s%s", (int)strspn(text, " \t"), text, mended_line(mend));
        content_add(line, "line_mends", {"text", .text = indented},
                    {"is_refused", .number = mend->is_refused});
    }
}

/* What keeps the answer from working comes first; its leaks and notes come last. */
static void add_faults(const Builder *builder, Content *question, const Mark *mark) {
    g_autoptr(GPtrArray) seen = findings_new();
    g_autoptr(GPtrArray) lesser = findings_new();
    g_autoptr(GPtrArray) others = findings_new();
    FOR_EACH (const Finding, finding, mark->findings) {
        findings_take(finding->kind == FINDING_LEAK || finding->kind == FINDING_NOTE ? lesser
                                                                                     : others,
                      finding_ref(finding));
    }
    add_findings(builder, question, "findings", others, seen);
    add_findings(builder, question, "lesser", lesser, seen);
    if (shows_outcomes(mark)) {
        add_outcomes(builder, question, mark->outcomes, seen);
    }
}

/* The table says all there is to say of most questions that are passed or not started. */
static bool needs_details(const Mark *mark) {
    return (mark->state != MARK_PASSED && mark->state != MARK_TODO) || mark->rulings->len > 0 ||
           mark->comments->len > 0 || mark->override_comment != NULL || mark->notes->len > 0 ||
           mark->mends->len > 0 || mark->findings->len > 0;
}

static Content *fill_question(const Builder *builder, Content *question, const Mark *mark) {
    g_autoptr(GPtrArray) messages = mark_messages(mark);
    content_set(content_set_mark(question, mark), {"answer_file", .text = mark->file},
                {"has_details", .number = needs_details(mark)});
    content_add_messages(question, "remarks", messages);
    content_add_receipt(question, mark->receipt);
    if (*or_empty(mark->override_comment) != '\0') {
        content_add(question, "comments", {"text", .text = mark->override_comment});
    }
    FOR_EACH (const Mend, mend, mark->mends) {
        add_mend(builder, question, mark, mend);
    }
    add_comments(builder, question, mark->comments);
    add_groups(question, mark);
    add_faults(builder, question, mark);
    return question;
}

static const GPtrArray *add_listings(Content *page, const ExamResult *result) {
    FOR_EACH (const SourceFile, source, result->sources) {
        const char *origin = g_str_equal(source->origin, source->name) ? "" : source->origin;
        g_autofree char *anchor = anchor_name((int)source_index, 0);
        Content *listing =
            content_add(page, "listings", {"name", .text = source->name}, {"id", .text = anchor},
                        {"origin", .text = origin}, {"file_number", .number = source_index + 1});
        content_add_lines(listing, "lines", source->text);
    }
    return content_list(page, "listings");
}

static Content *fill_heading(Content *view, const ExamResult *result) {
    g_autoptr(GPtrArray) messages = total_messages(result);
    content_set(view, {"student", .text = result->student},
                {"exam_title", .text = result->exam_title}, {"total", .number = result->total},
                {"out_of", .number = result->out_of},
                {"marked", .number = result->status != STATUS_ERROR},
                {"absent", .number = result->hand_in->is_absent},
                {"style_cost", .number = result->penalty});
    content_add_messages(view, "remarks", messages);
    content_add_receipt(view, result->receipt);
    add_reasons(view, result, false);
    add_members(view, result);
    return view;
}

Content *result_view(const ExamResult *result) {
    Content *view = fill_heading(content_new(), result);
    g_autoptr(GPtrArray) placed = findings_new();
    const Builder builder = {result, add_listings(view, result), placed, false};
    FOR_EACH (const ReviewItem, item, result->items) {
        /* The class page links to the line even of an item that this page does not show. */
        Content *line = anchor_line(&builder, item->file, item->line, NULL);
        if (line != NULL) {
            content_set(line, {"lit", .number = item->is_open});
        }
    }
    add_comments(&builder, view, result->comments);
    FOR_EACH (const Mark, mark, result->marks) {
        fill_question(&builder, content_add_item(view, "questions"), mark);
    }
    g_autoptr(GPtrArray) seen = findings_new();
    findings_extend(seen, placed);
    add_findings(&builder, view, "findings", result->findings, seen);
    return view;
}

Content *table_view(const ExamResult *result) {
    Content *view = fill_heading(content_new(), result);
    FOR_EACH (const Mark, mark, result->marks) {
        content_set_mark(content_add_item(view, "questions"), mark);
    }
    return view;
}

Content *mark_view(const ExamResult *result, const Mark *mark) {
    g_autoptr(GPtrArray) placed = findings_new();
    return fill_question(&(Builder){result, .placed = placed}, content_new(), mark);
}

Content *findings_view(const ExamResult *result, const GPtrArray *findings) {
    g_autoptr(GPtrArray) placed = findings_new();
    g_autoptr(GPtrArray) seen = findings_new();
    Content *view = content_new();
    add_findings(&(Builder){result, .placed = placed}, view, "findings", findings, seen);
    return view;
}

void add_answer_view(Content *page, const ExamResult *result, const char *question) {
    Content *view = fill_heading(content_add_item(page, "report"), result);
    g_autoptr(GPtrArray) placed = findings_new();
    const Builder builder = {result, add_listings(page, result), placed, true};
    FOR_EACH (const ReviewItem, item, result->items) {
        Content *line = g_strcmp0(item->question, question) == 0
                            ? anchor_line(&builder, item->file, item->line, NULL)
                            : NULL;
        if (line != NULL) {
            content_set(line, {"is_aim", .number = true});
        }
    }
    const Mark *mark = question != NULL ? result_mark(result, question) : NULL;
    if (mark != NULL) {
        fill_question(&builder, content_add_item(view, "questions"), mark);
    } else if (question == NULL) {
        add_comments(&builder, view, result->comments);
    }
}
