#include "report/feedback.h"

#include "base/list.h"
#include "base/text.h"
#include "report/result_view.h"
#include "report/terminal.h"
#include "report/wording.h"

enum { MOST_FINDINGS = 12, WIDEST_TITLE = 44 };

#define PLAIN ""
#define BOLD "1"
#define DIM "2"
#define RED "31"
#define GREEN "32"
#define YELLOW "33"
#define CYAN "36"

/* How much of each part of a question is shown. */
typedef struct {
    guint findings; /* Of the question. */
    guint faults;   /* Of a failure. Those after the first mostly follow from it. */
    guint mends;
    guint dialogue_lines; /* The last ones, where the mistake shows. */
    guint message_lines;
} DetailLimits;

static const DetailLimits WHOLE = {MOST_FINDINGS, MOST_FINDINGS, G_MAXUINT, G_MAXUINT, G_MAXUINT};
static const DetailLimits BRIEF = {2, 1, 3, 2, 10};

/* What a screen leaves, after the title, the marks and the next step. */
enum { BRIEF_ROWS = SCREEN_ROWS - 12, MOST_BRIEF_DIALOGUE = 12 };

typedef struct {
    GString *out;
    FeedbackStyle style;
    DetailLimits limits;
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

static void put_line(const Writer *writer, const char *margin, const char *colour,
                     const char *line) {
    put(writer, DIM, "%s", margin);
    put(writer, g_str_has_prefix(line, "> ") ? CYAN : colour, "%s", line);
    put(writer, PLAIN, "\n");
}

static void put_block(const Writer *writer, const char *margin, const char *colour,
                      const char *text) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        put_line(writer, margin, colour, line);
    }
}

/* put_words(writer, "  ", PLAIN, MSG_HINT, hint) */
#define put_words(writer, margin, colour, ...) put_owned(writer, margin, colour, WORDS(__VA_ARGS__))
static void put_owned(const Writer *writer, const char *margin, const char *colour, char *text) {
    put_block(writer, margin, colour, text);
    g_free(text);
}

static void put_texts(const Writer *writer, const GPtrArray *items) {
    FOR_EACH (const Content, item, items) {
        put_block(writer, "  ", PLAIN, content_text(item, "text"));
    }
}

static void put_receipt(const Writer *writer, Content *content) {
    int width = 0;
    FOR_EACH (const Content, line, content_list(content, "receipt")) {
        width = MAX(width, (int)strlen(content_text(line, "figure")));
    }
    FOR_EACH (const Content, line, content_list(content, "receipt")) {
        put(writer, PLAIN, "  %*s  %s\n", width, content_text(line, "figure"),
            content_text(line, "text"));
    }
}

/* ---- The table ---- */

static const struct {
    const char *sign, *colour;
} LOOKS[] = {[TONE_FULL] = {"✓", GREEN},
             [TONE_PART] = {"~", YELLOW},
             [TONE_NONE] = {"✗", RED},
             [TONE_TODO] = {"·", DIM}};

static Tone tone_of(const Content *question) {
    Tone tone = TONE_FULL;
    while (!g_str_equal(TONE_NAMES[tone], content_text(question, "tone"))) {
        tone++;
    }
    return tone;
}

static char *table_title(const Content *question) {
    g_autofree char *title = one_line(content_text(question, "title"), WIDEST_TITLE);
    return WORDS(content_number(question, "bonus") != 0 ? MSG_BONUS_TITLE : MSG_QUOTED, title);
}

#define POINTS(content, name) format_points(content_number(content, name)).text

static void put_row(const Writer *writer, const Content *question, int id_width, int title_width) {
    const Tone tone = tone_of(question);
    g_autofree char *title = table_title(question);
    put(writer, LOOKS[tone].colour, "  %s ", LOOKS[tone].sign);
    put(writer, PLAIN, "%-*s  %s%*s %6s / %-4s ", id_width, content_text(question, "id"), title,
        title_width - (int)g_utf8_strlen(title, -1), "", POINTS(question, "points"),
        POINTS(question, "out_of"));
    put(writer, LOOKS[tone].colour, "%s", content_text(question, "label"));
    put(writer, PLAIN, "\n");
}

static void put_table(const Writer *writer, Content *view) {
    if (content_number(view, "marked") == 0) {
        put_words(writer, "  ", RED, MSG_UNMARKED);
        put_texts(writer, content_list(view, "reasons"));
        return;
    }
    const GPtrArray *questions = content_list(view, "questions");
    int id_width = (int)strlen(fixed_words(MSG_TOTAL));
    int title_width = 0;
    FOR_EACH (const Content, question, questions) {
        g_autofree char *title = table_title(question);
        id_width = MAX(id_width, (int)strlen(content_text(question, "id")));
        title_width = MAX(title_width, (int)g_utf8_strlen(title, -1));
    }
    FOR_EACH (const Content, question, questions) {
        put_row(writer, question, id_width, title_width);
    }
    put(writer, BOLD, "    %-*s %6s / %s", id_width + 2 + title_width, fixed_words(MSG_TOTAL),
        POINTS(view, "total"), POINTS(view, "out_of"));
    const guint lines = content_list(view, "receipt")->len + content_list(view, "remarks")->len;
    put(writer, PLAIN, lines > 0 ? "\n\n" : "\n");
    put_receipt(writer, view);
    put_texts(writer, content_list(view, "remarks"));
}

/* ---- A question ---- */

static void put_quote(const Writer *writer, const Content *item, const char *margin) {
    if (*content_text(item, "quote") != '\0') {
        put(writer, DIM, "%s%4d | ", margin, (int)content_number(item, "line"));
        put(writer, PLAIN, "%s\n", content_text(item, "quote"));
    }
}

static void put_finding(const Writer *writer, const Content *finding, const char *margin) {
    const char *place = content_text(finding, "place");
    const char *label = content_text(finding, "label");
    g_autofree char *inner = g_strconcat(margin, "  ", NULL);
    put_owned(writer, margin, YELLOW,
              *place != '\0' ? WORDS(MSG_FOUND_IN, label, place) : g_strdup(label));
    put_block(writer, inner, PLAIN, content_text(finding, "message"));
    put_quote(writer, finding, inner);
    if (writer->style.raw) {
        put_block(writer, inner, DIM, content_text(finding, "raw"));
    }
}

static void put_findings(const Writer *writer, const GPtrArray *findings, guint most,
                         const char *margin) {
    const guint shown = writer->style.raw ? findings->len : MIN(findings->len, most);
    for (guint i = 0; i < shown; i++) {
        put_finding(writer, findings->pdata[i], margin);
    }
    if (findings->len > shown) {
        put_words(writer, margin, PLAIN, MSG_AND_MORE, DIGITS(findings->len - shown));
    }
}

/* To leave out one line would save nothing. */
static guint count_left_out(guint count, guint most) {
    return count > 0 && count - 1 > most ? count - most : 0;
}

static void put_dialogue(const Writer *writer, Content *failure) {
    const GPtrArray *lines = content_list(failure, "dialogue");
    const guint left_out = count_left_out(lines->len, writer->limits.dialogue_lines);
    if (lines->len > 0) {
        put(writer, PLAIN, "    %s:\n", content_text(failure, "caption"));
    }
    if (left_out > 0) {
        put_words(writer, "      | ", PLAIN, MSG_EARLIER_LINES, DIGITS(left_out));
    }
    for (guint i = left_out; i < lines->len; i++) {
        put_line(writer, "      | ", PLAIN, content_text(lines->pdata[i], "text"));
    }
}

static void put_message(const Writer *writer, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    const guint count = g_strv_length(lines);
    const guint left_out = count_left_out(count, writer->limits.message_lines);
    for (guint i = 0; i < count - left_out; i++) {
        put_line(writer, "    ", PLAIN, lines[i]);
    }
    if (left_out > 0) {
        put_words(writer, "    ", PLAIN, MSG_MORE_LINES, DIGITS(left_out));
    }
}

static void put_title(const Writer *writer, const Content *failure, bool is_apart) {
    put(writer, RED, "%s  ✗ %s", is_apart ? "\n" : "", content_text(failure, "title"));
    put(writer, PLAIN, "\n");
}

static void put_failure(const Writer *writer, Content *failure) {
    put_title(writer, failure, true);
    put_dialogue(writer, failure);
    put_message(writer, content_text(failure, "message"));
    put_block(writer, "      ", PLAIN, content_text(failure, "grids"));
    put_findings(writer, content_list(failure, "findings"), writer->limits.faults, "    ");
    if (*content_text(failure, "hint") != '\0') {
        put_words(writer, "    ", CYAN, MSG_HINT, content_text(failure, "hint"));
    }
}

static void put_count(const Writer *writer, MessageId id, guint count) {
    if (count > 0) {
        put(writer, PLAIN, "\n");
        put_words(writer, "  ", PLAIN, id, DIGITS(count));
    }
}

static void put_failures(const Writer *writer, Content *question) {
    enum { MOST_FAILURES = 4 };
    const GPtrArray *failures = content_list(question, "failures");
    const guint only_named = writer->style.raw ? 0 : count_left_out(failures->len, MOST_FAILURES);
    FOR_EACH (Content, failure, failures) {
        if (failure_index > 0 && writer->style.first_failure_only) {
            put_count(writer, MSG_MORE_FAILED, failures->len - 1);
            break;
        }
        if (failure_index + only_named < failures->len) {
            put_failure(writer, failure);
            continue;
        }
        put_count(writer, MSG_MORE_FAILED, failure_index == MOST_FAILURES ? only_named : 0);
        put_title(writer, failure, false);
    }
    put_count(writer, MSG_NOT_RUN,
              content_list(question, "other_cases")->len -
                  (guint)content_number(question, "passed_count"));
}

static void put_comments(const Writer *writer, const GPtrArray *comments) {
    FOR_EACH (const Content, comment, comments) {
        const char *place = content_text(comment, "place");
        put_owned(writer, "  ", YELLOW,
                  *place != '\0' ? WORDS(MSG_FROM_TEACHER_ON, place) : WORDS(MSG_FROM_TEACHER));
        put_quote(writer, comment, "    ");
        put_block(writer, "    ", PLAIN, content_text(comment, "text"));
    }
}

static void put_mends(const Writer *writer, const GPtrArray *mends) {
    guint count = 0;
    guint hidden = 0;
    FOR_EACH (const Content, mend, mends) {
        if (writer->style.hides_slips && content_number(mend, "is_slip") != 0) {
            hidden++;
        } else if (++count <= writer->limits.mends) {
            put_block(writer, "  ", YELLOW, content_text(mend, "heading"));
            put_block(writer, "    - ", RED, content_text(mend, "before"));
            put_block(writer, "    + ", GREEN, content_text(mend, "after"));
        }
    }
    if (count > writer->limits.mends) {
        put_words(writer, "  ", PLAIN, MSG_AND_MORE, DIGITS(count - writer->limits.mends));
    }
    if (hidden > 0) {
        put_words(writer, "  ", YELLOW, MSG_YOU_ARE_CLOSE, DIGITS(hidden));
    }
}

static void put_heading(const Writer *writer, Content *question) {
    put(writer, BOLD, "%s  %s", content_text(question, "id"), content_text(question, "title"));
    if (*content_text(question, "answer_file") != '\0') {
        put(writer, PLAIN, " (%s)", content_text(question, "answer_file"));
    }
    if (!writer->style.omits_points) {
        put(writer, PLAIN, ": ");
        put(writer, LOOKS[tone_of(question)].colour, "%s / %s, %s", POINTS(question, "points"),
            POINTS(question, "out_of"), content_text(question, "label"));
    }
    put(writer, PLAIN, "\n");
    if (!writer->style.omits_points) {
        put_receipt(writer, question);
    }
}

static void put_question(const Writer *writer, Content *question) {
    put_heading(writer, question);
    put_texts(writer, content_list(question, "remarks"));
    put_comments(writer, content_list(question, "comments"));
    put_mends(writer, content_list(question, "mends"));
    put_findings(writer, content_list(question, "findings"), writer->limits.findings, "  ");
    const GPtrArray *lesser = content_list(question, "lesser");
    const gsize before = writer->out->len;
    put_failures(writer, question);
    put(writer, PLAIN, "%s", lesser->len > 0 && writer->out->len > before ? "\n" : "");
    put_findings(writer, lesser, writer->limits.findings, "  ");
}

static char *question_text(Content *question, FeedbackStyle style, DetailLimits limits) {
    const Writer writer = {g_string_new(NULL), style, limits};
    put_question(&writer, question);
    return g_string_free(writer.out, FALSE);
}

char *feedback_question(const ExamResult *result, const Mark *mark, FeedbackStyle style) {
    g_autoptr(Content) question = mark_view(result, mark);
    if (!style.first_failure_only) {
        return question_text(question, style, WHOLE);
    }
    /* The dialogue gets the rows that the rest leaves. */
    DetailLimits limits = BRIEF;
    g_autofree char *least = question_text(question, style, limits);
    const int spare = BRIEF_ROWS - count_rows(least);
    limits.dialogue_lines = MIN(limits.dialogue_lines + MAX(spare, 0), MOST_BRIEF_DIALOGUE);
    return question_text(question, style, limits);
}

/* ---- The whole ---- */

char *feedback_table(const ExamResult *result, FeedbackStyle style) {
    g_autoptr(Content) view = table_view(result);
    const Writer writer = {g_string_new(NULL), style, WHOLE};
    put_table(&writer, view);
    return g_string_free(writer.out, FALSE);
}

char *feedback_findings(const ExamResult *result, const GPtrArray *findings, FeedbackStyle style) {
    g_autoptr(Content) view = findings_view(result, findings);
    const Writer writer = {g_string_new(NULL), style, WHOLE};
    put_findings(&writer, content_list(view, "findings"), MOST_FINDINGS, "  ");
    return g_string_free(writer.out, FALSE);
}

/* Each function may lack its comment, and that list would bury what matters more. */
static void put_other_findings(const Writer *writer, const GPtrArray *findings) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(GPtrArray) uncommented = LIST_OF(g_free);
    FOR_EACH (Content, finding, findings) {
        if (content_number(finding, "lacks_comment") != 0) {
            names_add(uncommented, content_text(finding, "place"));
        } else {
            g_ptr_array_add(shown, finding);
        }
    }
    put_findings(writer, shown, MOST_FINDINGS, "  ");
    if (uncommented->len > 0) {
        g_autofree char *places = names_joined(uncommented, ", ");
        put_words(writer, "  ", PLAIN, MSG_UNCOMMENTED, places);
    }
}

char *feedback_text(const ExamResult *result) {
    g_autoptr(Content) view = result_view(result);
    const Writer writer = {g_string_new(NULL), {0}, WHOLE};
    put(&writer, PLAIN, "%s\n%s\n\n", content_text(view, "exam_title"),
        content_text(view, "student"));
    put_table(&writer, view);
    put(&writer, PLAIN, "%s", content_list(view, "comments")->len > 0 ? "\n" : "");
    put_comments(&writer, content_list(view, "comments"));
    if (content_number(view, "marked") != 0 && content_list(view, "reasons")->len > 0) {
        put(&writer, PLAIN, "\n%s\n", fixed_words(MSG_ABOUT_SUBMISSION));
        put_texts(&writer, content_list(view, "reasons"));
    }
    FOR_EACH (Content, question, content_list(view, "questions")) {
        if (content_number(question, "has_details") != 0) {
            put(&writer, PLAIN, "\n\n");
            put_question(&writer, question);
        }
    }
    if (content_list(view, "findings")->len > 0) {
        const bool is_free = content_number(view, "style_cost") == 0;
        put(&writer, PLAIN, "\n\n%s\n",
            fixed_words(is_free ? MSG_OTHER_FREE_FINDINGS : MSG_OTHER_FINDINGS));
        put_other_findings(&writer, content_list(view, "findings"));
    }
    return g_string_free(writer.out, FALSE);
}
