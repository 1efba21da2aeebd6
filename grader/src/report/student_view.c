/* A template looks for a missing member in the outer objects, so every member that it tests is set
 * here, even when it is empty. */
#include "report/student_view.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

enum {
    LONGEST_BLOCK = 6000,
    LONGEST_LINE = 500,
    MOST_LINES = 3000,
    MOST_FINDINGS = 30,
    MOST_OPEN_FAILURES = 3,
    MOST_PICTURES = 2, /* Pairs, for one question. */
};

static void set_block(json_t *view, const char *key, const char *text) {
    g_autofree char *cut = g_strchomp(shorten(text, LONGEST_BLOCK));
    set_text(view, key, cut);
}

static void copy_texts(json_t *view, const json_t *from, const char *const *keys) {
    for (; *keys != NULL; keys++) {
        set_block(view, *keys, get_text(from, *keys));
    }
}

json_t *listing_view(const char *text) {
    json_t *lines = json_array();
    while (*text != '\0' && json_array_size(lines) < MOST_LINES) {
        const gsize length = strcspn(text, "\n");
        g_autofree char *line = g_strndup(text, length);
        g_autofree char *cut = length > LONGEST_LINE ? shorten(line, LONGEST_LINE) : NULL;
        json_array_append_new(lines, json_pack("{ss}", "text", cut != NULL ? cut : line));
        text += length + (text[length] == '\n');
    }
    if (*text != '\0') {
        json_array_append_new(lines, json_pack("{ss}", "text", "[... the rest is cut ...]"));
    }
    return lines;
}

/* The line of a listing that a finding is about, which is given an anchor; or NULL. */
static json_t *anchor_line(const json_t *page, const json_t *finding) {
    const int number = (int)get_number(finding, "line");
    FOR_EACH_JSON (source, json_object_get(page, "sources")) {
        json_t *line = json_array_get(json_object_get(source, "lines"), number - 1);
        if (line != NULL && text_is(source, "name", get_text(finding, "file"))) {
            g_autofree char *anchor = g_strdup_printf("file%zu-line%d", source_index + 1, number);
            set_text(line, "anchor", anchor);
            set_flag(source, "open", true);
            return line;
        }
    }
    return NULL;
}

typedef struct {
    const json_t *result;
    json_t *page;
    json_t *placed; /* The findings that already stand beside their lines. */
} Builder;

static json_t *finding_view(const Builder *builder, const json_t *finding) {
    g_autofree char *place = finding_place(finding);
    g_autofree char *quote = finding_source_line(builder->result, finding);
    json_t *view = json_pack("{ss ss ss ss}", "label", finding_label(finding), "place", place,
                             "quote", quote != NULL ? quote : "", "anchor",
                             get_text(anchor_line(builder->page, finding), "anchor"));
    copy_texts(view, finding, TEXTS("kind", "message", "raw"));
    return view;
}

static void place_beside_lines(const Builder *builder, const json_t *findings) {
    json_auto_t *unplaced = unseen_findings(findings, builder->placed);
    FOR_EACH_JSON (finding, unplaced) {
        json_t *line = anchor_line(builder->page, finding);
        if (line != NULL) {
            json_array_append_new(ensure_list(line, "beside"), finding_view(builder, finding));
        }
    }
}

static void set_findings(const Builder *builder, json_t *view, const json_t *findings,
                         json_t *seen) {
    json_auto_t *unseen = unseen_findings(findings, seen);
    json_t *list = ensure_list(view, "findings");
    for (size_t i = 0; i < MIN(json_array_size(unseen), MOST_FINDINGS); i++) {
        json_array_append_new(list, finding_view(builder, json_array_get(unseen, i)));
    }
    set_number(view, "more_findings", (double)(json_array_size(unseen) - json_array_size(list)));
    place_beside_lines(builder, unseen);
}

static void set_dialogue(json_t *view, const char *dialogue) {
    g_autofree char *cut = g_strchomp(shorten(dialogue, LONGEST_BLOCK));
    json_t *lines = listing_view(cut);
    bool has_input = false;
    FOR_EACH_JSON (line, lines) {
        set_flag(line, "typed", g_str_has_prefix(get_text(line, "text"), "> "));
        has_input |= get_flag(line, "typed");
    }
    set_flag(view, "has_dialogue", *cut != '\0');
    set_flag(view, "has_input", has_input);
    json_object_set_new(view, "dialogue", lines);
}

static json_t *failure_view(const Builder *builder, const json_t *test, size_t rank, json_t *seen) {
    json_t *view =
        json_pack("{ss sb}", "title", case_title(test), "open", rank < MOST_OPEN_FAILURES);
    copy_texts(view, test, TEXTS("message", "hint", "grids"));
    set_dialogue(view, get_text(test, "dialogue"));
    set_findings(builder, view, json_object_get(test, "findings"), seen);
    return view;
}

static void set_cases(const Builder *builder, json_t *view, const json_t *cases, json_t *seen) {
    json_t *failures = ensure_list(view, "failures");
    json_t *others = ensure_list(view, "other_cases");
    int passed = 0;
    int pictured = 0;
    FOR_EACH_JSON (test, cases) {
        passed += text_is(test, "status", "passed");
        if (text_is(test, "status", "failed")) {
            json_t *failure = failure_view(builder, test, json_array_size(failures), seen);
            json_t *pictures = json_object_get(test, "pictures");
            if (json_object_size(pictures) > 0 && pictured++ < MOST_PICTURES) {
                json_object_set(failure, "pictures", pictures);
            }
            json_array_append_new(failures, failure);
        } else {
            place_beside_lines(builder, json_object_get(test, "findings"));
            json_array_append_new(others, json_pack("{ss sb}", "title", case_title(test), "skipped",
                                                    text_is(test, "status", "skipped")));
        }
    }
    set_number(view, "passed_count", passed);
    set_number(view, "other_count", (double)json_array_size(others));
    set_number(view, "case_count", (double)json_array_size(cases));
}

const char *question_tone(const json_t *question) {
    if (earned_everything(question)) {
        return "full";
    }
    if (get_number(question, "points") > 0) {
        return "part";
    }
    return text_is(question, "state", "todo") ? "todo" : "none";
}

/* How the points were shared out, where that explains a partial mark. */
static void set_groups(json_t *view, const json_t *question) {
    const json_t *groups = json_object_get(question, "groups");
    double weights = 0;
    FOR_EACH_JSON (group, groups) {
        weights += get_number(group, "weight");
    }
    if (!text_is(question, "state", "partial") || json_array_size(groups) < 2 || weights <= 0) {
        return;
    }
    FOR_EACH_JSON (group, groups) {
        const double worth = get_number(question, "out_of") * get_number(group, "weight") / weights;
        g_autofree char *name = g_strdelimit(g_strdup(get_text(group, "name")), "_", ' ');
        json_array_append_new(ensure_list(view, "groups"),
                              json_pack("{ss sf sf}", "name", name, "worth", worth, "earned",
                                        worth * get_number(group, "share")));
    }
    set_flag(view, "has_groups", true);
}

static json_t *question_view(const Builder *builder, const json_t *question) {
    json_t *view = json_pack("{ss ss sf sf sb so}", "label", state_label(question), "tone",
                             question_tone(question), "points", get_number(question, "points"),
                             "out_of", get_number(question, "out_of"), "bonus",
                             get_flag(question, "bonus"), "remarks", question_remarks(question));
    copy_texts(view, question, TEXTS("id", "title", "file"));
    const json_t *override = json_object_get(question, "override");
    if (override != NULL) {
        json_object_set_new(view, "override",
                            json_pack("{sf ss}", "marked", get_number(override, "marked"),
                                      "comment", get_text(override, "comment")));
    }
    set_groups(view, question);
    json_auto_t *seen = json_object();
    set_findings(builder, view, json_object_get(question, "findings"), seen);
    set_cases(builder, view, shows_cases(question) ? json_object_get(question, "cases") : NULL,
              seen);
    return view;
}

static json_t *source_view(const json_t *source) {
    const bool renamed = !text_is(source, "origin", get_text(source, "name"));
    return json_pack("{ss ss sb so}", "name", get_text(source, "name"), "origin",
                     renamed ? get_text(source, "origin") : "", "open", false, "lines",
                     listing_view(get_text(source, "text")));
}

json_t *student_view(const json_t *result) {
    json_t *page = json_pack("{sb sf sf so}", "marked", !text_is(result, "status", "error"),
                             "total", get_number(result, "total"), "out_of",
                             get_number(result, "out_of"), "remarks", total_remarks(result));
    copy_texts(page, result, TEXTS("student", "exam_title"));
    json_array_extend(ensure_list(page, "reasons"), json_object_get(result, "reasons"));
    FOR_EACH_JSON (source, json_object_get(result, "sources")) {
        json_array_append_new(ensure_list(page, "sources"), source_view(source));
        set_flag(page, "has_sources", true);
    }
    json_auto_t *placed = json_object();
    const Builder builder = {result, page, placed};
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        json_array_append_new(ensure_list(page, "questions"), question_view(&builder, question));
    }
    json_auto_t *seen = json_copy(placed);
    set_findings(&builder, page, json_object_get(result, "findings"), seen);
    set_flag(page, "has_findings", json_array_size(json_object_get(page, "findings")) > 0);
    return page;
}
