#include "student/advice.h"

#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "report/feedback.h"
#include "report/wording.h"
#include "student/assess.h"
#include "student/questions.h"

#include <stdio.h>

/* ---- The table of marks ----
 *
 * The table of marks, in as many rows as there is room for. */

typedef enum {
    TABLE_WHOLE,
    TABLE_TRIED, /* A row for each answer that falls short; the others are listed by their label. */
    TABLE_URGENT, /* Likewise, with a row for `urgent` alone. */
    TABLE_BARE,   /* That row, and the total. */
} TableSize;

static bool has_row(const Mark *mark, const Mark *urgent, TableSize size) {
    const bool falls_short = !earned_everything(mark) && mark->state != MARK_TODO;
    return size == TABLE_WHOLE || mark == urgent || (size == TABLE_TRIED && falls_short);
}

/* "to do: q3 q4", and so on for each label. */
static char *list_by_label(const GPtrArray *marks) {
    g_autoptr(GString) lists = g_string_new(NULL);
    g_autoptr(GPtrArray) labels = LIST_OF(g_free);
    FOR_EACH (const Mark, mark, marks) {
        names_add(labels, mark_label(mark));
    }
    FOR_EACH (const char, label, labels) {
        g_string_append_printf(lists, "    %s:", label);
        FOR_EACH (const Mark, mark, marks) {
            if (g_str_equal(mark_label(mark), label)) {
                g_string_append_printf(lists, " %s", mark->id);
            }
        }
        g_string_append_c(lists, '\n');
    }
    return printable(lists->str);
}

/* `urgent` may be NULL. The text is safe to print, and belongs to the caller. */
static char *table_of_size(const ExamResult *result, const Mark *urgent, TableSize size,
                           FeedbackStyle style) {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    FOR_EACH (Mark, mark, result->marks) {
        g_ptr_array_add(has_row(mark, urgent, size) ? rows : others, mark);
    }
    ExamResult shortened = *result;
    shortened.marks = rows;
    g_autofree char *lists = size != TABLE_BARE ? list_by_label(others) : g_strdup("");
    g_autofree char *table = feedback_table(&shortened, style);
    return g_strconcat(lists, table, NULL);
}

/* ---- The screen ---- */

enum { BAR_WIDTH = 30 };

/* What the failure leaves for the rest: news of a slip, a bare table, and the next step. */
enum { ROWS_OF_NEWS = 2, ROWS_AFTER_FAILURE = ROWS_OF_NEWS + 8 };

typedef struct {
    const Assessment *assessment;
    const ExamResult *result;
    const Exam *exam;
    const Screen *screen;
    FeedbackStyle style;
    const Mark *urgent;  /* NULL if all is done. */
    char *wait;          /* Why that cannot be checked yet, or NULL. */
    const Mark *failure; /* The same mark, if it has a failure to show; or NULL. */

} Advice;

static void advice_clear(Advice *advice) {
    g_free(advice->wait);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Advice, advice_clear)

static Advice advice_on(const Assessment *assessment, const Screen *screen) {
    const Mark *urgent = most_urgent(assessment);
    char *wait = urgent != NULL ? explain_wait(assessment, urgent) : NULL;
    return (Advice){assessment,
                    assessment->result,
                    assessment->work->exam,
                    screen,
                    {.colour = wants_colour(),
                     .raw = screen->is_verbose,
                     .first_failure_only = !screen->is_verbose,
                     .hides_slips = true,
                     .omits_points = true},
                    urgent,
                    wait,
                    urgent != NULL && urgent->state != MARK_TODO && wait == NULL ? urgent : NULL};
}

/* Takes over a text that is safe to print, and returns it as it will stand in at most `rows`. */
static char *fitted(const Advice *advice, char *text, int rows) {
    g_autofree char *owned = text;
    return advice->screen->is_verbose ? fold_lines(owned, terminal_width()) : fit_text(owned, rows);
}

/* Takes over a text. Unless it is empty, an empty line comes before it. */
static void add_paragraph(GString *out, char *text) {
    g_string_append_printf(out, "%s%s", *text != '\0' ? "\n" : "", text);
    g_free(text);
}

/* ---- The failure ---- */

/* The compiler's own error, if it had one for this statement. */
static Finding *error_of_left_out(const ExamResult *result, const Mend *mend) {
    const Finding *error = error_behind(result, mend);
    const bool is_unfinished = !g_regex_match_simple("[;{})]\\s*(/[/*].*)?$", mend->before, 0, 0);
    return error != NULL && !is_unfinished
               ? finding_ref(error)
               : finding_new(FINDING_ERROR, mend->file, mend->line,
                             MESSAGE(is_unfinished ? MSG_LINE_UNFINISHED : MSG_LINE_REFUSED));
}

Finding *typo_as_error(const ExamResult *result, const Mend *mend) {
    g_autofree char *line = g_strstrip(g_strdup(mended_line(mend)));
    return is_left_out(result, mend) ? error_of_left_out(result, mend)
                                     : finding_new(FINDING_ERROR, mend->file, mend->line,
                                                   MESSAGE(MSG_TYPO_ON_LINE, line));
}

/* Code that was mended is not what the student wrote, so its typos are all that is told of it. A
 * statement that had to be left out is told alone: the other errors may follow from it. */
static char *describe_mended(const ExamResult *result, const Mark *mark, const GPtrArray *mends,
                             FeedbackStyle style) {
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(GPtrArray) errors = findings_new();
    g_autoptr(GPtrArray) typos = g_ptr_array_new();
    FOR_EACH (Mend, mend, mends) {
        if (is_left_out(result, mend) && (errors->len == 0 || style.raw)) {
            findings_take(errors, error_of_left_out(result, mend));
        } else if (!is_left_out(result, mend) && !mend->is_slip && mark->mends->len > 0) {
            g_ptr_array_add(typos, mend);
        }
    }
    Mark shown = *mark;
    shown.outcomes = shown.notes = shown.stand_ins = none;
    shown.findings = errors;
    shown.mends = errors->len > 0 && !style.raw ? none : typos;
    return feedback_question(result, &shown, style);
}

char *describe_errors(const ExamResult *result, const Mark *mark, bool colour) {
    const FeedbackStyle style = {
        .colour = colour, .first_failure_only = true, .omits_points = true};
    return has_mended_typo(mark) ? describe_mended(result, mark, mark->mends, style)
                                 : feedback_question(result, mark, style);
}

/* `part` is the `whole` mark, or a part of it. */
static char *describe(const Advice *advice, const Mark *whole, const Mark *part) {
    return has_mended_typo(whole)
               ? describe_mended(advice->result, part, whole->mends, advice->style)
               : feedback_question(advice->result, part, advice->style);
}

static char *opening(const Advice *advice) {
    const int rows = advice->screen->rows - ROWS_AFTER_FAILURE;
    GString *out = g_string_new(NULL);
    append_safely(out, "%s (%s)\n", advice->exam->title, advice->exam->name);
    if (advice->wait != NULL) {
        append_safely(out, "\n%s\n", advice->wait);
    } else if (advice->failure != NULL) {
        char *failure = describe(advice, advice->urgent, advice->failure);
        add_paragraph(out, fitted(advice, failure, rows - count_rows(out->str) - 1));
    }
    return fitted(advice, g_string_free(out, FALSE), rows);
}

/* The lines that the search has added to what the preview said of the failure. */
static char *news_since(const Advice *advice, const char *preview) {
    if (advice->failure == NULL) {
        return g_strdup("");
    }
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Mark brief = *advice->failure;
    brief.outcomes = brief.findings = none;
    g_autofree char *text = describe(advice, advice->urgent, &brief);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GString *news = g_string_new(NULL);
    FOR_EACH_TEXT (line, lines) {
        g_autofree char *folded = fitted(advice, g_strdup(line), SCREEN_ROWS);
        if (strstr(preview, folded) == NULL) {
            g_string_append_printf(news, "%s%s\n", news->len == 0 ? "\n" : "", folded);
        }
    }
    const int rows = advice->screen->rows - count_rows(preview) - ROWS_AFTER_FAILURE + ROWS_OF_NEWS;
    return fitted(advice, g_string_free(news, FALSE), rows);
}

/* ---- Notes on the files ---- */

/* A repair that asks for a review is among the reasons, said of its file. */
static bool is_among_reasons(const ExamResult *result, const Finding *finding) {
    g_autoptr(Message) review = message_about(finding->what, finding->file);
    FOR_EACH (const Message, reason, result->reasons) {
        if (messages_equal(reason, review) || messages_equal(reason, finding->what)) {
            return true;
        }
    }
    return false;
}

/* The note that a statement was set aside would only repeat its error. */
static bool is_worth_a_note(const Message *message) {
    return message->id != MSG_STATEMENT_SET_ASIDE && message->id != MSG_ITEM_SET_ASIDE;
}

/* Most of the compiler's other warnings, and the findings on style, wait for V=1. */
static void add_other_findings(GString *out, const Advice *advice) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    int warnings = 0;
    FOR_EACH (Finding, finding, advice->result->findings) {
        if (advice->failure != NULL && findings_have(advice->failure->findings, finding)) {
            continue;
        }
        if (advice->screen->is_verbose || finding->kind == FINDING_NOTE ||
            (advice->failure == NULL && is_telling_warning(finding) && shown->len == 0) ||
            (finding->kind == FINDING_BUILD && is_worth_a_note(finding->what) &&
             !is_among_reasons(advice->result, finding))) {
            g_ptr_array_add(shown, finding);
        } else {
            warnings += finding->kind == FINDING_WARNING;
        }
    }
    add_paragraph(out, feedback_findings(advice->result, shown, advice->style));
    if (warnings > 0) {
        g_string_append_c(out, '\n');
        add_line(out, MSG_UNREAD_WARNINGS, DIGITS(warnings));
    }
}

static void add_reasons(GString *out, const ExamResult *result) {
    const gsize start = out->len;
    FOR_EACH (const Message, reason, result->reasons) {
        if (is_worth_a_note(reason)) {
            g_string_append(out, out->len == start ? "\n" : "");
            add_safe_line(out, MSG_NOTE, reason->text);
        }
    }
}

static void add_other_failures(GString *out, const Advice *advice) {
    FOR_EACH (const Mark, mark, advice->result->marks) {
        if (mark != advice->failure && !earned_everything(mark) && shows_outcomes(mark)) {
            add_paragraph(out, describe(advice, mark, mark));
        }
    }
}

char *missing_blank_note(const Work *work) {
    g_autofree char *note = WORDS(MSG_NO_BLANK_COPY, work->exam->name);
    return lacks_blank_copy(work) ? g_strdup_printf("\n%s\n", note) : g_strdup("");
}

static char *notes_on_files(const Advice *advice) {
    GString *out = g_string_new(NULL);
    g_autofree char *note = missing_blank_note(advice->assessment->work);
    append_safely(out, "%s", note);
    if (advice->screen->is_verbose) {
        add_other_failures(out, advice);
    }
    add_reasons(out, advice->result);
    add_other_findings(out, advice);
    return g_string_free(out, FALSE);
}

/* ---- The next step ---- */

static void add_progress(GString *out, const Advice *advice) {
    const GPtrArray *others = advice->screen->done;
    int done = 0;
    int count = 0;
    FOR_EACH (const Question, question, advice->exam->questions) {
        const Mark *mark = result_mark(advice->result, question->id);
        count += !question->bonus;
        done += !question->bonus &&
                (mark != NULL ? earned_everything(mark) : names_have(others, question->id));
    }
    g_autofree char *bar = g_strnfill(BAR_WIDTH, '-');
    memset(bar, '#', count > 0 ? BAR_WIDTH * done / count : 0);
    add_line(out, MSG_PROGRESS, bar, DIGITS(done), DIGITS(count));
}

/* With no stand-ins, the fault may lie in an answer that this one calls. */
static void add_suspects(GString *out, const Advice *advice) {
    const Mark *failure = advice->failure;
    if (failure == NULL || advice->exam->has_reference || count_slips(failure) > 0 ||
        !has_failure(failure) || failure->is_quality) {
        return;
    }
    g_autoptr(GPtrArray) ids = failing_callees(advice->assessment, failure);
    g_autofree char *list = in_words(ids, "and");
    if (ids->len > 0) {
        add_safe_line(out, MSG_FAULT_MAY_BE_IN, list, DIGITS(ids->len));
    }
}

static void add_next(GString *out, const Advice *advice, const Question *next) {
    if (next->file != NULL) {
        g_autofree char *path = join_path(advice->assessment->work->path, next->file);
        g_autofree char *shown = is_file(path) ? shown_path(path) : g_strdup(next->file);
        add_safe_line(out, next->bonus ? MSG_NEXT_BONUS_IN : MSG_NEXT_IN, next->id, next->title,
                      strlen(shown) < SCREEN_COLUMNS ? shown : next->file);
    } else {
        add_safe_line(out, next->bonus ? MSG_NEXT_BONUS : MSG_NEXT, next->id, next->title);
    }
    const bool has_slip = advice->failure != NULL && count_slips(advice->failure) > 0;
    if (advice->failure != NULL && has_failure(advice->failure) && question_is_code(next) &&
        !has_mended_typo(advice->failure)) {
        const bool is_watching = advice->screen->is_watching;
        const MessageId id = is_watching ? MSG_PRESS_TO_TRACE : MSG_WATCH_IT_RUN;
        add_safe_line(out, id, is_watching ? NULL : next->id);
    }
    if (!advice->screen->is_watching && advice->wait == NULL &&
        (next->hints[0] != NULL || has_slip)) {
        add_safe_line(out, MSG_STUCK, next->id);
    }
}

static char *next_step(const Advice *advice) {
    const GPtrArray *part = advice->assessment->questions;
    const Question *next = next_question(advice->assessment);
    GString *out = g_string_new("\n");
    if (part == NULL || advice->screen->done != NULL) {
        add_progress(out, advice);
    }
    add_suspects(out, advice);
    if (next != NULL) {
        add_next(out, advice, next);
    } else if (part != NULL) {
        const Question *first = part->pdata[0];
        g_autofree char *done =
            part->len == 1 ? WORDS(MSG_QUESTION_DONE, first->id) : WORDS(MSG_PART_DONE);
        append_safely(out, "%s ", done);
        add_line(out, advice->screen->is_watching ? MSG_PRESS_TO_GO_ON : MSG_SEE_WHAT_IS_LEFT);
    } else {
        add_line(out, MSG_ALL_DONE);
    }
    return g_string_free(out, FALSE);
}

/* ---- The whole ---- */

/* The largest that fits in `wished` rows, or else the largest short one that fits in `rows`. */
static char *table_within(const Advice *advice, int wished, int rows) {
    if (advice->wait != NULL && advice->result->marks->len == 1) {
        return g_strdup("");
    }
    for (TableSize size = TABLE_WHOLE;; size++) {
        char *table = table_of_size(advice->result, advice->urgent, size, advice->style);
        if (advice->screen->is_verbose || size == TABLE_BARE ||
            count_rows(table) + 1 <= (size == TABLE_URGENT ? rows : MIN(wished, rows))) {
            return table;
        }
        g_free(table);
    }
}

/* A short terminal should not lose the failure to the table. */
static int wished_rows(const Advice *advice) {
    const int height = advice->failure != NULL && terminal_height() > 0
                           ? terminal_height() - (SCREEN_ROWS - advice->screen->rows) - 1
                           : SCREEN_ROWS;
    return MIN(height, advice->screen->table_rows);
}

/* All that follows `before`. */
static char *closing(const Advice *advice, const char *before) {
    g_autofree char *step = next_step(advice);
    char *others = notes_on_files(advice);
    const int taken = count_rows(before) + count_rows(step);
    const int rows = advice->screen->rows - taken;
    GString *out = g_string_new(NULL);
    add_paragraph(out, table_within(advice, wished_rows(advice) - taken - count_rows(others),
                                    rows - count_rows(others)));
    g_autofree char *fitting = fitted(advice, others, rows - count_rows(out->str));
    g_string_append_printf(out, "%s%s", fitting, step);
    return fitted(advice, g_string_free(out, FALSE), advice->screen->rows - count_rows(before));
}

/* A slip may change what a fault or a typo costs, so those are told after the search. */
static Mark without_prices(const Mark *mark, GPtrArray *none) {
    Mark uncharged = *mark;
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        if (outcome->status == OUTCOME_FAILED) {
            uncharged.memory_penalty = uncharged.leak_penalty = uncharged.wording_penalty = 0;
            uncharged.mends = none;
        }
    }
    return uncharged;
}

char *preview_advice(const Assessment *as_written, const void *screen) {
    g_auto(Advice) advice = advice_on(as_written, screen);
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    Mark uncharged = advice.failure != NULL ? without_prices(advice.failure, none) : (Mark){0};
    advice.failure = advice.failure != NULL ? &uncharged : NULL;
    char *text = opening(&advice);
    if (advice.screen->is_watching) {
        clear_screen();
    }
    show_status("");
    fputs(text, stdout);
    show_status(fixed_words(MSG_SEEKING_SLIP));
    return text;
}

void print_advice(const Assessment *assessment, const Screen *screen) {
    g_auto(Advice) advice = advice_on(assessment, screen);
    g_autofree char *whole = opening(&advice);
    show_status("");
    const bool is_cleared = screen->is_watching && clear_screen();
    const char *preview = is_cleared ? NULL : assessment->preview;
    g_autofree char *news = preview != NULL ? news_since(&advice, preview) : g_strdup(whole);
    g_autofree char *before = g_strconcat(or_empty(preview), news, NULL);
    g_autofree char *after = closing(&advice, before);
    printf("%s%s", news, after);
    fflush(stdout);
}
