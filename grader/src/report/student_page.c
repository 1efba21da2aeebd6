#include "report/student_page.h"

#include "base/list.h"
#include "base/text.h"
#include "page/wording.h"

enum {
    LONGEST_BLOCK = 6000,
    MOST_FINDINGS = 30,
    MOST_OPEN_FAILURES = 3,
    MOST_PICTURES = 2, /* Pairs, for one question. */
};

typedef struct {
    const Result *result;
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

/* The line of a listing that a finding is about, or NULL. It gets an anchor, as does `referrer`. */
static Content *anchor_line(const Builder *builder, const Finding *finding, Content *referrer) {
    FOR_EACH (const SourceFile, source, builder->result->sources) {
        Content *listing = content_list(builder->page, "sources")->pdata[source_index];
        const GPtrArray *lines = content_list(listing, "lines");
        if (g_strcmp0(source->name, finding->file) == 0 && (guint)finding->line - 1 < lines->len) {
            g_autofree char *anchor =
                g_strdup_printf("file%u-line%d", source_index + 1, finding->line);
            content_set(listing, {"open", .number = true});
            if (referrer != NULL) {
                content_set(referrer, {"anchor", .text = anchor});
            }
            return content_set(lines->pdata[finding->line - 1], {"anchor", .text = anchor});
        }
    }
    return NULL;
}

static Content *add_finding(const Builder *builder, Content *parent, const char *list,
                            const Finding *finding) {
    g_autofree char *place = finding_place(finding);
    g_autofree char *quote = finding_source_line(builder->result, finding);
    Content *item = content_add(parent, list, {"label", .text = finding_label(finding)},
                                {"kind", .text = finding_style(finding)}, {"place", .text = place},
                                {"quote", .text = quote});
    set_block(item, "message", finding->what->text);
    set_block(item, "raw", finding->raw);
    return item;
}

static void place_beside_lines(const Builder *builder, const GPtrArray *findings) {
    g_autoptr(GPtrArray) unplaced = unseen_findings(findings, builder->placed);
    FOR_EACH (const Finding, finding, unplaced) {
        Content *line = anchor_line(builder, finding, NULL);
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
            anchor_line(builder, finding, add_finding(builder, parent, "findings", finding));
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

static Content *add_failure(const Builder *builder, Content *question, const Outcome *outcome,
                            GPtrArray *seen) {
    const bool is_open = content_list(question, "failures")->len < MOST_OPEN_FAILURES;
    Content *failure = content_add(question, "failures", {"title", .text = outcome_title(outcome)},
                                   {"open", .number = is_open});
    set_block(failure, "message", outcome->message != NULL ? outcome->message->text : NULL);
    set_block(failure, "hint", outcome->hint);
    set_block(failure, "grids", outcome->grids);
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

/* How the points were shared out, where that explains a partial mark. */
static void add_groups(Content *question, const Mark *mark) {
    double weights = 0;
    FOR_EACH (const GroupShare, group, mark->groups) {
        weights += group->weight;
    }
    if (mark->state != MARK_PARTIAL || mark->groups->len < 2 || count_slips(mark) > 0 ||
        weights <= 0) {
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
    g_autoptr(GPtrArray) remarks = mark_remarks(mark);
    g_autoptr(GPtrArray) seen = findings_new();
    content_add_remarks(question, "remarks", remarks);
    if (mark->override_comment != NULL) {
        content_add(question, "override", {"tested", .number = mark->tested_points},
                    {"comment", .text = mark->override_comment});
    }
    FOR_EACH (const Mend, mend, mark->mends) {
        g_autoptr(Remark) heading = mend_remark(mark, mend);
        content_add(question, "mends", {"heading", .text = heading->text},
                    {"before", .text = mend->before}, {"after", .text = mended_line(mend)});
    }
    add_groups(question, mark);
    add_findings(builder, question, mark->findings, seen);
    if (shows_outcomes(mark)) {
        add_outcomes(builder, question, mark->outcomes, seen);
    }
}

Content *student_page(const Result *result) {
    g_autoptr(GPtrArray) placed = findings_new();
    g_autoptr(GPtrArray) remarks = total_remarks(result);
    Content *page = content_set(
        content_new(), {"student", .text = result->student},
        {"exam_title", .text = result->exam_title}, {"total", .number = result->total},
        {"out_of", .number = result->out_of}, {"marked", .number = result->status != STATUS_ERROR});
    content_add_remarks(page, "remarks", remarks);
    content_add_remarks(page, "reasons", result->reasons);
    FOR_EACH (const SourceFile, source, result->sources) {
        const char *origin = g_str_equal(source->origin, source->name) ? "" : source->origin;
        Content *listing = content_add(page, "sources", {"name", .text = source->name},
                                       {"origin", .text = origin});
        content_add_lines(listing, "lines", source->text);
    }
    const Builder builder = {result, page, placed};
    FOR_EACH (const Mark, mark, result->marks) {
        add_question(&builder, mark);
    }
    g_autoptr(GPtrArray) seen = findings_new();
    findings_extend(seen, placed);
    add_findings(&builder, page, result->findings, seen);
    return page;
}
