#include "report/feedback.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

enum { MOST_FAILURES = 4, MOST_FINDINGS = 12, LONGEST_BLOCK = 4000, WIDEST_TITLE = 44 };

#define PLAIN ""
#define BOLD "1"
#define DIM "2"
#define RED "31"
#define GREEN "32"
#define YELLOW "33"
#define CYAN "36"

typedef struct {
    GString *out;
    const json_t *result;
    FeedbackStyle style;
} Writer;

/* All text goes out through here, so none of it can carry a control sequence. */
G_GNUC_PRINTF(3, 4)
static void put(const Writer *writer, const char *colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = printable(text);
    if (writer->style.colour && *colour != '\0') {
        g_string_append_printf(writer->out, "\x1b[%sm%s\x1b[0m", colour, shown);
    } else {
        g_string_append(writer->out, shown);
    }
}

static void put_block(const Writer *writer, const char *margin, const char *colour,
                      const char *text) {
    g_autofree char *cut = g_strchomp(shorten(text, LONGEST_BLOCK));
    g_auto(GStrv) lines = g_strsplit(cut, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        put(writer, DIM, "%s", margin);
        put(writer, g_str_has_prefix(line, "> ") ? CYAN : colour, "%s", line);
        put(writer, PLAIN, "\n");
    }
}

static void put_sentences(const Writer *writer, const json_t *sentences) {
    FOR_EACH_JSON (sentence, sentences) {
        put_block(writer, "  ", PLAIN, json_string_value(sentence));
    }
}

typedef struct {
    const char *sign, *colour;
} Look;

static Look look_of(const json_t *question) {
    const double points = get_number(question, "points");
    if (earned_everything(question)) {
        return (Look){"✓", GREEN};
    }
    if (points > 0) {
        return (Look){"~", YELLOW};
    }
    return text_is(question, "state", "todo") ? (Look){"·", DIM} : (Look){"✗", RED};
}

static char *table_title(const json_t *question) {
    g_autofree char *title = one_line(get_text(question, "title"), WIDEST_TITLE);
    return g_strconcat(title, get_flag(question, "bonus") ? " (bonus)" : "", NULL);
}

static void put_mark(const Writer *writer, const char *colour, double points, double out_of) {
    put(writer, colour, "%6s / %s", format_points(points).text, format_points(out_of).text);
}

static void put_row(const Writer *writer, const json_t *question, int id_width, int title_width) {
    const Look look = look_of(question);
    g_autofree char *title = table_title(question);
    const double out_of = get_number(question, "out_of");
    put(writer, look.colour, "  %s ", look.sign);
    put(writer, PLAIN, "%-*s  %s%*s ", id_width, get_text(question, "id"), title,
        title_width - (int)g_utf8_strlen(title, -1), "");
    put_mark(writer, PLAIN, get_number(question, "points"), out_of);
    put(writer, PLAIN, "%*s", MAX(1, 5 - (int)strlen(format_points(out_of).text)), "");
    put(writer, look.colour, "%s", state_label(question));
    put(writer, PLAIN, "\n");
}

static void put_table(const Writer *writer) {
    const json_t *result = writer->result;
    if (text_is(result, "status", "error")) {
        put(writer, RED, "  This submission could not be marked.");
        put(writer, PLAIN, "\n");
        put_sentences(writer, json_object_get(result, "reasons"));
        return;
    }
    int id_width = (int)strlen("Total");
    int title_width = 0;
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        g_autofree char *title = table_title(question);
        id_width = MAX(id_width, (int)strlen(get_text(question, "id")));
        title_width = MAX(title_width, (int)g_utf8_strlen(title, -1));
    }
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        put_row(writer, question, id_width, title_width);
    }
    put(writer, BOLD, "    %-*s ", id_width + 2 + title_width, "Total");
    put_mark(writer, BOLD, get_number(result, "total"), get_number(result, "out_of"));
    json_auto_t *remarks = total_remarks(result);
    put(writer, PLAIN, json_array_size(remarks) > 0 ? "\n\n" : "\n");
    put_sentences(writer, remarks);
}

static void put_finding(const Writer *writer, const json_t *finding, const char *margin) {
    g_autofree char *place = finding_place(finding);
    g_autofree char *source = finding_source_line(writer->result, finding);
    g_autofree char *inner = g_strconcat(margin, "  ", NULL);
    put(writer, YELLOW, "%s%s%s%s", margin, finding_label(finding), *place != '\0' ? " in " : "",
        place);
    put(writer, PLAIN, "\n");
    put_block(writer, inner, PLAIN, get_text(finding, "message"));
    if (source != NULL) {
        put(writer, DIM, "%s%4d | ", inner, (int)get_number(finding, "line"));
        put(writer, PLAIN, "%s\n", source);
    }
    if (writer->style.raw) {
        put_block(writer, inner, DIM, get_text(finding, "raw"));
    }
}

static void put_findings(const Writer *writer, const json_t *findings, json_t *seen,
                         const char *margin) {
    json_auto_t *unseen = unseen_findings(findings, seen);
    const size_t count = json_array_size(unseen);
    const size_t shown = writer->style.raw ? count : MIN(count, MOST_FINDINGS);
    for (size_t i = 0; i < shown; i++) {
        put_finding(writer, json_array_get(unseen, i), margin);
    }
    if (count > shown) {
        put(writer, PLAIN, "%s... and %zu more.\n", margin, count - shown);
    }
}

static void put_failure(const Writer *writer, const json_t *test, json_t *seen) {
    put(writer, RED, "\n  ✗ %s", case_title(test));
    put(writer, PLAIN, "\n");
    if (!text_is(test, "dialogue", "")) {
        const char *dialogue = get_text(test, "dialogue");
        const bool has_input = g_str_has_prefix(dialogue, "> ") || strstr(dialogue, "\n> ") != NULL;
        put(writer, PLAIN, "    %s:\n",
            has_input ? "What happened (> marks what the test typed or clicked)"
                      : "What your code printed");
        put_block(writer, "      | ", PLAIN, dialogue);
    }
    put_block(writer, "    ", PLAIN, get_text(test, "message"));
    put_block(writer, "      ", PLAIN, get_text(test, "grids"));
    put_findings(writer, json_object_get(test, "findings"), seen, "    ");
    if (!text_is(test, "hint", "")) {
        g_autofree char *hint = g_strconcat("Hint: ", get_text(test, "hint"), NULL);
        put_block(writer, "    ", CYAN, hint);
    }
}

static void put_cases(const Writer *writer, const json_t *cases, json_t *seen) {
    const int most = writer->style.first_failure_only ? 1 : MOST_FAILURES;
    int failed = 0;
    int skipped = 0;
    FOR_EACH_JSON (test, cases) {
        skipped += text_is(test, "status", "skipped");
        if (!text_is(test, "status", "failed")) {
            continue;
        }
        if (++failed <= most) {
            put_failure(writer, test, seen);
        } else if (!writer->style.first_failure_only) {
            put(writer, RED, "%s  ✗ %s", failed == most + 1 ? "\n" : "", case_title(test));
            put(writer, PLAIN, "\n");
        }
    }
    if (writer->style.first_failure_only && failed > 1) {
        put(writer, PLAIN, "\n  %d more check%s failed.\n", failed - 1, plural(failed - 1));
    }
    if (skipped > 0) {
        put(writer, PLAIN, "\n  %d check%s did not run, since one ran out of time.\n", skipped,
            plural(skipped));
    }
}

static void put_override(const Writer *writer, const json_t *override) {
    if (override != NULL) {
        put(writer, PLAIN, "  Your teacher set this mark; the tests gave %s.\n",
            format_points(get_number(override, "marked")).text);
        put_block(writer, "    ", PLAIN, get_text(override, "comment"));
    }
}

/* Adds the findings that it shows to `seen`. */
static void put_question(const Writer *writer, const json_t *question, json_t *seen) {
    put(writer, BOLD, "%s  %s", get_text(question, "id"), get_text(question, "title"));
    if (!text_is(question, "file", "")) {
        put(writer, PLAIN, " (%s)", get_text(question, "file"));
    }
    put(writer, PLAIN, ": ");
    put(writer, look_of(question).colour, "%s / %s, %s",
        format_points(get_number(question, "points")).text,
        format_points(get_number(question, "out_of")).text, state_label(question));
    put(writer, PLAIN, "\n");
    put_override(writer, json_object_get(question, "override"));
    json_auto_t *remarks = question_remarks(question);
    put_sentences(writer, remarks);
    json_auto_t *seen_here = json_object();
    put_findings(writer, json_object_get(question, "findings"), seen_here, "  ");
    if (shows_cases(question)) {
        put_cases(writer, json_object_get(question, "cases"), seen_here);
    }
    json_object_update(seen, seen_here);
}

char *feedback_table(const json_t *result, FeedbackStyle style) {
    const Writer writer = {g_string_new(NULL), result, style};
    put_table(&writer);
    return g_string_free(writer.out, FALSE);
}

char *feedback_question(const json_t *result, const json_t *question, FeedbackStyle style) {
    const Writer writer = {g_string_new(NULL), result, style};
    json_auto_t *seen = json_object();
    put_question(&writer, question, seen);
    return g_string_free(writer.out, FALSE);
}

char *feedback_findings(const json_t *result, const json_t *findings, FeedbackStyle style) {
    const Writer writer = {g_string_new(NULL), result, style};
    json_auto_t *seen = json_object();
    put_findings(&writer, findings, seen, "  ");
    return g_string_free(writer.out, FALSE);
}

/* The table says all there is to say of most questions that are passed or not started. */
static bool needs_details(const json_t *question) {
    const bool is_plain =
        text_is(question, "state", "passed") || text_is(question, "state", "todo");
    return !is_plain || json_object_get(question, "override") != NULL ||
           json_array_size(json_object_get(question, "notes")) > 0 ||
           json_array_size(json_object_get(question, "findings")) > 0;
}

/* Each function may lack its comment, and that list would bury what matters more. */
static void put_other_findings(const Writer *writer, const json_t *findings) {
    json_auto_t *shown = json_array();
    json_auto_t *uncommented = json_array();
    FOR_EACH_JSON (finding, findings) {
        g_autofree char *place = finding_place(finding);
        if (text_is(finding, "kind", "comments") && get_number(finding, "line") > 0) {
            add_sentence(uncommented, "%s", place);
        } else {
            json_array_append(shown, finding);
        }
    }
    json_auto_t *seen = json_object();
    put_findings(writer, shown, seen, "  ");
    g_autofree char *places = join_texts(uncommented, ", ");
    if (*places != '\0') {
        put(writer, PLAIN, "  Functions with no comment of your own: %s\n", places);
    }
}

char *feedback_text(const json_t *result) {
    const Writer writer = {g_string_new(NULL), result, {0}};
    put(&writer, PLAIN, "%s\n%s\n\n", get_text(result, "exam_title"), get_text(result, "student"));
    put_table(&writer);
    const json_t *reasons = json_object_get(result, "reasons");
    if (!text_is(result, "status", "error") && json_array_size(reasons) > 0) {
        put(&writer, PLAIN, "\nAbout this submission\n");
        put_sentences(&writer, reasons);
    }
    json_auto_t *seen = json_object();
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        if (needs_details(question)) {
            put(&writer, PLAIN, "\n\n");
            put_question(&writer, question, seen);
        }
    }
    json_auto_t *others = unseen_findings(json_object_get(result, "findings"), seen);
    if (json_array_size(others) > 0) {
        put(&writer, PLAIN, "\n\nOther remarks on your code%s\n",
            get_number(result, "penalty") > 0 ? "" : " (they cost nothing more)");
        put_other_findings(&writer, others);
    }
    return g_string_free(writer.out, FALSE);
}
