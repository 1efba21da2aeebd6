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

/* How much of each part of a question is shown. */
typedef struct {
    guint findings; /* Of the question. */
    guint faults;   /* Of a failure. Those after the first mostly follow from it. */
    guint mends;
    guint dialogue_lines; /* The last ones, where the mistake shows. */
    guint message_lines;
    bool has_grids;
    bool has_asides; /* Which functions stood in for the student's. */
} DetailLimits;

static const DetailLimits WHOLE = {MOST_FINDINGS, MOST_FINDINGS, G_MAXUINT, G_MAXUINT,
                                   G_MAXUINT,     true,          true};

/* With its first failure only, a question gets the first of these with which it fits a screen. */
static const DetailLimits BRIEFS[] = {{3, 1, 3, 12, 12, true, true}, {2, 1, 2, 8, 8, true, false},
                                      {1, 1, 2, 5, 6, true, false},  {1, 1, 1, 3, 4, true, false},
                                      {1, 1, 1, 3, 4, false, false}, {1, 1, 1, 1, 2, false, false}};

/* What a screen of 80 by 40 leaves, after the title, the marks and the next step. */
enum { SCREEN_COLUMNS = 80, BRIEF_ROWS = 28 };

typedef struct {
    GString *out;
    const ExamResult *result;
    FeedbackStyle style;
    DetailLimits allowance;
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
    g_autofree char *cut = g_strchomp(shorten(or_empty(text), LONGEST_BLOCK));
    g_auto(GStrv) lines = g_strsplit(cut, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        put(writer, DIM, "%s", margin);
        put(writer, g_str_has_prefix(line, "> ") ? CYAN : colour, "%s", line);
        put(writer, PLAIN, "\n");
    }
}

static void put_messages(const Writer *writer, const GPtrArray *messages) {
    FOR_EACH (const Message, message, messages) {
        put_block(writer, "  ", PLAIN, message->text);
    }
}

static const struct {
    const char *sign, *colour;
} LOOKS[] = {[TONE_FULL] = {"✓", GREEN},
             [TONE_PART] = {"~", YELLOW},
             [TONE_NONE] = {"✗", RED},
             [TONE_TODO] = {"·", DIM}};

static char *table_title(const Mark *mark) {
    g_autofree char *title = one_line(mark->title, WIDEST_TITLE);
    return g_strconcat(title, mark->bonus ? " (bonus)" : "", NULL);
}

static void put_points(const Writer *writer, const char *colour, double points, double out_of) {
    put(writer, colour, "%6s / %s", format_points(points).text, format_points(out_of).text);
}

static void put_row(const Writer *writer, const Mark *mark, int id_width, int title_width) {
    const Tone tone = mark_tone(mark);
    g_autofree char *title = table_title(mark);
    put(writer, LOOKS[tone].colour, "  %s ", LOOKS[tone].sign);
    put(writer, PLAIN, "%-*s  %s%*s ", id_width, mark->id, title,
        title_width - (int)g_utf8_strlen(title, -1), "");
    put_points(writer, PLAIN, mark->points, mark->out_of);
    put(writer, PLAIN, "%*s", MAX(1, 5 - (int)strlen(format_points(mark->out_of).text)), "");
    put(writer, LOOKS[tone].colour, "%s", mark_label(mark));
    put(writer, PLAIN, "\n");
}

static void put_table(const Writer *writer) {
    const ExamResult *result = writer->result;
    if (result->status == STATUS_ERROR) {
        put(writer, RED, "  This submission could not be marked.");
        put(writer, PLAIN, "\n");
        put_messages(writer, result->reasons);
        return;
    }
    int id_width = (int)strlen("Total");
    int title_width = 0;
    FOR_EACH (const Mark, mark, result->marks) {
        g_autofree char *title = table_title(mark);
        id_width = MAX(id_width, (int)strlen(mark->id));
        title_width = MAX(title_width, (int)g_utf8_strlen(title, -1));
    }
    FOR_EACH (const Mark, mark, result->marks) {
        put_row(writer, mark, id_width, title_width);
    }
    put(writer, BOLD, "    %-*s ", id_width + 2 + title_width, "Total");
    put_points(writer, BOLD, result->total, result->out_of);
    g_autoptr(GPtrArray) messages = total_messages(result);
    put(writer, PLAIN, messages->len > 0 ? "\n\n" : "\n");
    put_messages(writer, messages);
}

static void put_finding(const Writer *writer, const Finding *finding, const char *margin) {
    g_autofree char *place = finding_place(finding);
    g_autofree char *source = finding_source_line(writer->result, finding);
    g_autofree char *inner = g_strconcat(margin, "  ", NULL);
    put(writer, YELLOW, "%s%s%s%s", margin, finding_label(finding), *place != '\0' ? " in " : "",
        place);
    put(writer, PLAIN, "\n");
    put_block(writer, inner, PLAIN, finding->what->text);
    if (source != NULL) {
        put(writer, DIM, "%s%4d | ", inner, finding->line);
        put(writer, PLAIN, "%s\n", source);
    }
    if (writer->style.raw) {
        put_block(writer, inner, DIM, finding->raw);
    }
}

static void put_findings(const Writer *writer, const GPtrArray *findings, guint most,
                         const char *margin) {
    const guint shown = writer->style.raw ? findings->len : MIN(findings->len, most);
    for (guint i = 0; i < shown; i++) {
        put_finding(writer, findings->pdata[i], margin);
    }
    if (findings->len > shown) {
        put(writer, PLAIN, "%s... and %u more.\n", margin, findings->len - shown);
    }
}

/* At most so many lines of a text, from its start or from its end, for the caller to free. */
static char *some_lines(const char *text, guint most, bool from_end) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    const guint count = g_strv_length(lines);
    if (count == 0 || count - 1 <= most) {
        return g_steal_pointer(&trimmed);
    }
    if (from_end) {
        g_autofree char *end = g_strjoinv("\n", lines + count - most);
        return g_strdup_printf("(%u earlier lines: V=1 shows them)\n%s", count - most, end);
    }
    g_autofree char *rest = g_strjoinv("\n", lines + most);
    trimmed[strlen(trimmed) - strlen(rest)] = '\0';
    return g_strdup_printf("%s(%u more lines: V=1 shows them)", trimmed, count - most);
}

static void put_failure(const Writer *writer, const Outcome *outcome, GPtrArray *seen) {
    put(writer, RED, "\n  ✗ %s", outcome_title(outcome));
    put(writer, PLAIN, "\n");
    if (*or_empty(outcome->dialogue) != '\0') {
        put(writer, PLAIN, "    %s:\n",
            has_input(outcome->dialogue) ? "What happened (> marks what the test typed or clicked)"
                                         : "What your code printed");
        g_autofree char *end =
            some_lines(outcome->dialogue, writer->allowance.dialogue_lines, true);
        put_block(writer, "      | ", PLAIN, end);
    }
    if (outcome->message != NULL) {
        g_autofree char *start =
            some_lines(outcome->message->text, writer->allowance.message_lines, false);
        put_block(writer, "    ", PLAIN, start);
    }
    put_block(writer, "      ", PLAIN, writer->allowance.has_grids ? outcome->grids : NULL);
    g_autoptr(GPtrArray) unseen = unseen_findings(outcome->findings, seen);
    put_findings(writer, unseen, writer->allowance.faults, "    ");
    if (*or_empty(outcome->hint) != '\0') {
        g_autofree char *hint = g_strconcat("Hint: ", outcome->hint, NULL);
        put_block(writer, "    ", CYAN, hint);
    }
}

static void put_outcomes(const Writer *writer, const GPtrArray *outcomes, GPtrArray *seen) {
    const int most = writer->style.first_failure_only ? 1 : MOST_FAILURES;
    int failed = 0;
    int skipped = 0;
    FOR_EACH (const Outcome, outcome, outcomes) {
        skipped += outcome->status == OUTCOME_SKIPPED;
        if (outcome->status != OUTCOME_FAILED) {
            continue;
        }
        if (++failed <= most) {
            put_failure(writer, outcome, seen);
        } else if (!writer->style.first_failure_only) {
            put(writer, RED, "%s  ✗ %s", failed == most + 1 ? "\n" : "", outcome_title(outcome));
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

static void put_comments(const Writer *writer, const GPtrArray *comments) {
    FOR_EACH (const Comment, comment, comments) {
        const Finding place = {.file = comment->file, .line = comment->line};
        g_autofree char *where = finding_place(&place);
        g_autofree char *source = finding_source_line(writer->result, &place);
        put(writer, YELLOW, "  From your teacher%s%s:", *where != '\0' ? ", on " : "", where);
        put(writer, PLAIN, "\n");
        if (source != NULL) {
            put(writer, DIM, "    %4d | ", comment->line);
            put(writer, PLAIN, "%s\n", source);
        }
        g_auto(GStrv) lines = g_strsplit(comment->text, "\n", -1);
        FOR_EACH_TEXT (line, lines) {
            put(writer, PLAIN, "    %s\n", line);
        }
    }
}

static void put_mends(const Writer *writer, const Mark *mark) {
    guint count = 0;
    FOR_EACH (const Mend, mend, mark->mends) {
        if ((!mend->is_slip || !writer->style.hides_slips) && ++count <= writer->allowance.mends) {
            g_autoptr(Message) heading = mend_message(mark, mend);
            put_block(writer, "  ", YELLOW, heading->text);
            put_block(writer, "    - ", RED, mend->before);
            put_block(writer, "    + ", GREEN, mended_line(mend));
        }
    }
    if (count > writer->allowance.mends) {
        put(writer, PLAIN, "  ... and %u more.\n", count - writer->allowance.mends);
    }
    if (writer->style.hides_slips && count_slips(mark) > 0) {
        put(writer, YELLOW, "  You are close: %s would do.",
            count_slips(mark) == 1 ? "one small change" : "a few small changes");
        put(writer, PLAIN, " The last hint shows where.\n");
    }
}

static void put_heading(const Writer *writer, const Mark *mark) {
    put(writer, BOLD, "%s  %s", mark->id, mark->title);
    if (mark->file != NULL) {
        put(writer, PLAIN, " (%s)", mark->file);
    }
    if (!writer->style.omits_points) {
        put(writer, PLAIN, ": ");
        put(writer, LOOKS[mark_tone(mark)].colour, "%s / %s, %s", format_points(mark->points).text,
            format_points(mark->out_of).text, mark_label(mark));
    }
    put(writer, PLAIN, "\n");
    if (mark->override_comment != NULL) {
        put(writer, PLAIN, "  Your teacher set this mark; the tests gave %s.\n",
            format_points(mark->tested_points).text);
        put_block(writer, "    ", PLAIN, mark->override_comment);
    }
}

/* What keeps the answer from working comes first, and its leaks last. Returns a new list of the
 * findings that it showed. */
static GPtrArray *put_question(const Writer *writer, const Mark *mark) {
    put_heading(writer, mark);
    g_autoptr(GPtrArray) messages = mark_messages(mark);
    FOR_EACH (const Message, message, messages) {
        if (writer->allowance.has_asides || message->id != MSG_STOOD_IN) {
            put_block(writer, "  ", PLAIN, message->text);
        }
    }
    put_comments(writer, mark->comments);
    put_mends(writer, mark);
    GPtrArray *seen = findings_new();
    g_autoptr(GPtrArray) leaks = findings_new();
    FOR_EACH (const Finding, finding, mark->findings) {
        findings_take(finding->kind == FINDING_LEAK ? leaks : seen, finding_ref(finding));
    }
    put_findings(writer, seen, writer->allowance.findings, "  ");
    findings_extend(seen, leaks);
    const gsize before = writer->out->len;
    if (shows_outcomes(mark)) {
        put_outcomes(writer, mark->outcomes, seen);
    }
    put(writer, PLAIN, "%s", leaks->len > 0 && writer->out->len > before ? "\n" : "");
    put_findings(writer, leaks, writer->allowance.findings, "  ");
    return seen;
}

static char *question_text(const ExamResult *result, const Mark *mark, FeedbackStyle style,
                           DetailLimits allowance) {
    const Writer writer = {g_string_new(NULL), result, style, allowance};
    g_ptr_array_unref(put_question(&writer, mark));
    return g_string_free(writer.out, FALSE);
}

/* A line that is folded keeps its margin, and breaks between words. The line on slips is left out,
 * so that the rest looks the same before the search for them and after. */
static bool fits_screen(const ExamResult *result, const Mark *mark, DetailLimits allowance) {
    enum { FOLDED_COLUMNS = SCREEN_COLUMNS - 16 };
    const FeedbackStyle style = {.first_failure_only = true, .hides_slips = true};
    g_autofree char *text = g_strchomp(question_text(result, mark, style, allowance));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    glong rows = count_slips(mark) > 0 ? -1 : 0;
    FOR_EACH_TEXT (line, lines) {
        rows += 1 + MAX(0, g_utf8_strlen(line, -1) - SCREEN_COLUMNS + FOLDED_COLUMNS - 1) /
                        FOLDED_COLUMNS;
    }
    return rows <= BRIEF_ROWS;
}

char *feedback_table(const ExamResult *result, FeedbackStyle style) {
    const Writer writer = {g_string_new(NULL), result, style, WHOLE};
    put_table(&writer);
    return g_string_free(writer.out, FALSE);
}

char *feedback_question(const ExamResult *result, const Mark *mark, FeedbackStyle style) {
    if (!style.first_failure_only || style.raw) {
        return question_text(result, mark, style, WHOLE);
    }
    size_t level = 0;
    while (level + 1 < G_N_ELEMENTS(BRIEFS) && !fits_screen(result, mark, BRIEFS[level])) {
        level++;
    }
    return question_text(result, mark, style, BRIEFS[level]);
}

char *feedback_findings(const ExamResult *result, const GPtrArray *findings, FeedbackStyle style) {
    const Writer writer = {g_string_new(NULL), result, style, WHOLE};
    put_findings(&writer, findings, MOST_FINDINGS, "  ");
    return g_string_free(writer.out, FALSE);
}

/* The table says all there is to say of most questions that are passed or not started. */
static bool needs_details(const Mark *mark) {
    return (mark->state != MARK_PASSED && mark->state != MARK_TODO) || mark->rulings->len > 0 ||
           mark->comments->len > 0 || mark->override_comment != NULL || mark->notes->len > 0 ||
           mark->mends->len > 0 || mark->findings->len > 0;
}

/* Each function may lack its comment, and that list would bury what matters more. */
static void put_other_findings(const Writer *writer, const GPtrArray *findings) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(GPtrArray) uncommented = LIST_OF(g_free);
    FOR_EACH (Finding, finding, findings) {
        g_autofree char *place = finding_place(finding);
        if (finding->kind == FINDING_COMMENTS && finding->line > 0) {
            names_add(uncommented, place);
        } else {
            g_ptr_array_add(shown, finding);
        }
    }
    put_findings(writer, shown, MOST_FINDINGS, "  ");
    if (uncommented->len > 0) {
        g_autofree char *places = names_joined(uncommented, ", ");
        put(writer, PLAIN, "  Functions with no comment of your own: %s\n", places);
    }
}

char *feedback_text(const ExamResult *result) {
    const Writer writer = {g_string_new(NULL), result, {0}, WHOLE};
    put(&writer, PLAIN, "%s\n%s\n\n", result->exam_title, result->student);
    put_table(&writer);
    put(&writer, PLAIN, "%s", result->comments->len > 0 ? "\n" : "");
    put_comments(&writer, result->comments);
    if (result->status != STATUS_ERROR && result->reasons->len > 0) {
        put(&writer, PLAIN, "\nAbout this submission\n");
        put_messages(&writer, result->reasons);
    }
    g_autoptr(GPtrArray) seen = findings_new();
    FOR_EACH (const Mark, mark, result->marks) {
        if (needs_details(mark)) {
            put(&writer, PLAIN, "\n\n");
            g_ptr_array_extend_and_steal(seen, put_question(&writer, mark));
        }
    }
    g_autoptr(GPtrArray) others = unseen_findings(result->findings, seen);
    if (others->len > 0) {
        put(&writer, PLAIN, "\n\nOther remarks on your code%s\n",
            result->penalty > 0 ? "" : " (they cost nothing more)");
        put_other_findings(&writer, others);
    }
    return g_string_free(writer.out, FALSE);
}
