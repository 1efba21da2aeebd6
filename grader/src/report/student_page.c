#include "report/student_page.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

enum {
    LONGEST_BLOCK = 6000,
    MOST_FINDINGS = 30,
    MOST_OPEN_FAILURES = 3,
    MOST_PICTURES = 2, /* Pairs, for one question. */
};

typedef struct {
    const ExamResult *result;
    Content *page;
    GPtrArray *placed; /* The findings that already stand beside their lines. */
} Builder;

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

/* The id of a line's element, or of the whole file's for line 0. The caller frees it. */
static char *anchor_name(int source, int line) {
    return line > 0 ? g_strdup_printf("file%d-line%d", source + 1, line)
                    : g_strdup_printf("file%d", source + 1);
}

/* Unfolds a file, and returns one of its lines, or NULL. That gets an anchor, as does `referrer`.
 */
static Content *anchor_line(const Builder *builder, const char *file, int line, Content *referrer) {
    const int source = find_source(builder->result, file);
    if (source < 0) {
        return NULL;
    }
    Content *listing = content_list(builder->page, "sources")->pdata[source];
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
    g_autofree char *place = finding_place(&(Finding){.file = (char *)file, .line = line});
    content_set(content, {"place", .text = place});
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
        const Finding place = {.file = comment->file, .line = comment->line};
        g_autofree char *quote = finding_source_line(builder->result, &place);
        Content *item = content_add(parent, "comments", {"text", .text = comment->text},
                                    {"quote", .text = quote});
        set_place(item, comment->file, comment->line);
        Content *line = anchor_line(builder, comment->file, comment->line, item);
        if (line != NULL) {
            content_add(line, "beside", {"label", .text = "Your teacher"},
                        {"kind", .text = "advice"}, {"message", .text = comment->text});
        }
    }
}

/* ---- Findings and failures ---- */

static Content *add_finding(const Builder *builder, Content *parent, const char *list,
                            const Finding *finding) {
    g_autofree char *quote = finding_source_line(builder->result, finding);
    Content *item = content_add(parent, list, {"label", .text = finding_label(finding)},
                                {"kind", .text = finding_style(finding)}, {"quote", .text = quote});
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

static void add_findings(const Builder *builder, Content *parent, const GPtrArray *findings,
                         GPtrArray *seen) {
    g_autoptr(GPtrArray) unseen = unseen_findings(findings, seen);
    const GPtrArray *shown = content_list(parent, "findings");
    FOR_EACH (const Finding, finding, unseen) {
        if (shown->len < MOST_FINDINGS) {
            anchor_line(builder, finding->file, finding->line,
                        add_finding(builder, parent, "findings", finding));
        }
    }
    content_set(parent, {"more_findings", .number = unseen->len - shown->len});
    place_beside_lines(builder, unseen);
}

static void add_dialogue(Content *failure, const char *dialogue) {
    g_autofree char *cut = cut_block(dialogue);
    g_auto(GStrv) texts = g_strsplit(cut, "\n", -1);
    const GPtrArray *lines = content_add_lines(failure, "dialogue", cut);
    FOR_EACH (Content, line, lines) {
        content_set(line, {"typed", .number = has_input(texts[line_index])});
    }
    content_set(failure, {"has_input", .number = has_input(cut)});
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
    set_block(failure, "hint", outcome->hint);
    set_grids(failure, outcome->grids);
    add_dialogue(failure, outcome->dialogue);
    add_findings(builder, failure, outcome->findings, seen);
    return failure;
}

static void add_outcomes(const Builder *builder, Content *question, const GPtrArray *outcomes,
                         GPtrArray *seen) {
    int passed = 0;
    int pictured = 0;
    FOR_EACH (const Outcome, outcome, outcomes) {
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

/* ---- Questions, and the page ---- */

/* How the points were shared out, where that explains a partial mark. */
static void add_groups(Content *question, const Mark *mark) {
    double weights = 0;
    FOR_EACH (const GroupShare, group, mark->groups) {
        weights += group->weight;
    }
    if (mark->state != MARK_PARTIAL || mark->groups->len < 2 || count_slips(mark) > 0 ||
        weights <= 0 || !costs_stand(mark)) {
        return;
    }
    FOR_EACH (const GroupShare, group, mark->groups) {
        const double worth = mark->out_of * group->weight / weights;
        g_autofree char *name = g_strdelimit(g_strdup(group->name), "_", ' ');
        content_add(question, "groups", {"name", .text = name}, {"worth", .number = worth},
                    {"earned", .number = worth * group->share});
    }
}

static void add_question(const Builder *builder, const Mark *mark) {
    Content *question = content_set_mark(content_add_item(builder->page, "questions"), mark);
    g_autoptr(GPtrArray) messages = mark_messages(mark);
    g_autoptr(GPtrArray) seen = findings_new();
    content_add_messages(question, "remarks", messages);
    if (mark->override_comment != NULL) {
        content_add(question, "override", {"tested", .number = mark->tested_points},
                    {"comment", .text = mark->override_comment});
    }
    FOR_EACH (const Mend, mend, mark->mends) {
        g_autoptr(Message) heading = mend_message(mark, mend);
        Content *item =
            content_add(question, "mends", {"heading", .text = heading->text},
                        {"before", .text = mend->before}, {"after", .text = mended_line(mend)});
        anchor_line(builder, mend->file, mend->line, item);
    }
    add_comments(builder, question, mark->comments);
    add_groups(question, mark);
    add_findings(builder, question, mark->findings, seen);
    if (shows_outcomes(mark)) {
        add_outcomes(builder, question, mark->outcomes, seen);
    }
}

Content *student_page(const ExamResult *result) {
    g_autoptr(GPtrArray) placed = findings_new();
    g_autoptr(GPtrArray) messages = total_messages(result);
    Content *page = content_set(
        content_new(), {"student", .text = result->student},
        {"exam_title", .text = result->exam_title}, {"total", .number = result->total},
        {"out_of", .number = result->out_of}, {"marked", .number = result->status != STATUS_ERROR});
    content_add_messages(page, "remarks", messages);
    content_set(page, {"absent", .number = result->hand_in->is_absent});
    add_reasons(page, result, false);
    add_members(page, result);
    FOR_EACH (const SourceFile, source, result->sources) {
        const char *origin = g_str_equal(source->origin, source->name) ? "" : source->origin;
        g_autofree char *anchor = anchor_name((int)source_index, 0);
        Content *listing = content_add(page, "sources", {"name", .text = source->name},
                                       {"id", .text = anchor}, {"origin", .text = origin});
        content_add_lines(listing, "lines", source->text);
    }
    const Builder builder = {result, page, placed};
    FOR_EACH (const ReviewItem, item, result->items) {
        /* The class page links to the line even of an item that this page does not show. */
        Content *line = anchor_line(&builder, item->file, item->line, NULL);
        if (line != NULL) {
            content_set(line, {"lit", .number = item->is_open});
        }
    }
    add_comments(&builder, page, result->comments);
    FOR_EACH (const Mark, mark, result->marks) {
        add_question(&builder, mark);
    }
    g_autoptr(GPtrArray) seen = findings_new();
    findings_extend(seen, placed);
    add_findings(&builder, page, result->findings, seen);
    return page;
}
