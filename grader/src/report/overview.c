#include "report/overview.h"

#include "base/list.h"
#include "base/text.h"
#include "report/causes.h"
#include "report/proposals_view.h"
#include "report/result_view.h"
#include "report/wording.h"

#include <math.h>

enum { MOST_BARS = 20, MOST_FAILURES = 3, MOST_LISTED = 8 };

typedef struct {
    Cause cause;
    int students;
} Failure;

typedef struct {
    Content *question;
    double points;
    int tones[TONE_COUNT]; /* How many students have each. */
    GPtrArray *failures;
} QuestionTally;

struct Overview {
    const Exam *exam;
    Content *page;
    GPtrArray *tallies; /* One for each question. */
    GArray *totals;     /* double, of those who have a mark. */
    GPtrArray *queue;   /* A line of the summary for each who needs a look, errors first. */
    int queued_errors;
    int exposed; /* Those who only await a decision on a proposed case. */
    int errors, absentees, unchecked, looked_at;
};

static void failure_free(Failure *failure) {
    cause_clear(&failure->cause);
    g_free(failure);
}

static void tally_free(QuestionTally *tally) {
    g_ptr_array_unref(tally->failures);
    g_free(tally);
}

Overview *overview_new(const Exam *exam) {
    Overview *overview = g_new(Overview, 1);
    *overview = (Overview){exam, content_new(), LIST_OF(tally_free),
                           g_array_new(FALSE, FALSE, sizeof(double)), .queue = LIST_OF(g_free)};
    FOR_EACH (const Question, question, exam->questions) {
        Content *item = content_add(
            overview->page, "questions", {"id", .text = question->id},
            {"title", .text = question->title}, {"out_of", .number = question->points},
            {"bonus", .number = question->bonus}, {"statement", .text = question->statement});
        LIST_ADD(overview->tallies, QuestionTally, item, .failures = LIST_OF(failure_free));
    }
    return overview;
}

void overview_free(Overview *overview) {
    content_free(overview->page);
    g_ptr_array_unref(overview->tallies);
    g_array_unref(overview->totals);
    g_ptr_array_unref(overview->queue);
    g_free(overview);
}

static void count_failure(QuestionTally *tally, const Mark *mark) {
    Cause cause = cause_of(mark);
    if (cause.key == NULL) {
        return;
    }
    FOR_EACH (Failure, failure, tally->failures) {
        if (g_str_equal(failure->cause.key, cause.key)) {
            failure->students++;
            cause_clear(&cause);
            return;
        }
    }
    LIST_ADD(tally->failures, Failure, cause, 1);
}

static void tally_mark(const Overview *overview, QuestionTally *tally, const Mark *mark,
                       const char *student, const char *link) {
    if (mark->is_cancelled) {
        content_set(tally->question, {"cancelled", .number = true});
        return;
    }
    tally->points += mark->points;
    tally->tones[mark_tone(mark)]++;
    if (!earned_everything(mark)) {
        count_failure(tally, mark);
    }
    FOR_EACH (const Outcome, outcome, mark->outcomes) {
        if (*or_empty(outcome->answer) != '\0') {
            content_add(tally->question, "answers", {"student", .text = student},
                        {"link", .text = link}, {"text", .text = outcome->answer},
                        {"points", .number = mark->points});
            content_set(overview->page, {"has_answers", .number = true});
        }
    }
}

static Content *row_new(const ExamResult *result, const char *link) {
    Content *row = content_set(
        content_new(), {"student", .text = result->student}, {"link", .text = link},
        {"status", .text = result_status_name(result)},
        {"marked", .number = result->status != STATUS_ERROR}, {"total", .number = result->total},
        {"adjusted", .number = result->adjustment != 0}, {"days_late", .number = result->days_late},
        {"plural", .text = plural(result->days_late)});
    add_members(row, result);
    FOR_EACH (const OwnTotal, own, result->own_totals) {
        content_add(row, "own_totals", {"member", .text = own->member},
                    {"total", .number = own->total});
    }
    return row;
}

/* Of the questions that are left to look at, the one that has lost most; or NULL. */
static const char *dearest_question(const ExamResult *result) {
    const Mark *dearest = NULL;
    FOR_EACH (const ReviewItem, item, result->items) {
        const Mark *mark = item->is_open ? result_mark(result, item->question) : NULL;
        if (mark != NULL &&
            (dearest == NULL || mark->out_of - mark->points > dearest->out_of - dearest->points)) {
            dearest = mark;
        }
    }
    return dearest != NULL ? dearest->id : NULL;
}

/* Only what is left to look at is queued. */
static void enqueue(Overview *overview, const ExamResult *result, const char *link) {
    g_autoptr(Content) row = row_new(result, link);
    add_reasons(content_set(row, {"dearest", .text = dearest_question(result)}), result, true);
    const guint open = content_list(row, "reasons")->len;
    overview->looked_at += (int)(result->items->len - MIN(open, result->items->len));
    guint proposals = 0;
    FOR_EACH (const ReviewItem, item, result->items) {
        proposals += item->is_open && item->proposal != NULL;
    }
    tally_proposals(overview->page, result, result->student, link);
    if (open == proposals) {
        overview->exposed += open > 0;
        return;
    }
    const int place = result->status == STATUS_ERROR ? overview->queued_errors++ : -1;
    g_ptr_array_insert(content_list(overview->page, "queue"), place, g_steal_pointer(&row));
    g_autofree char *reasons = messages_text(result->reasons, " ");
    g_autofree char *student = one_line(result->student, 200);
    g_autofree char *why = one_line(reasons, 200);
    char *line = g_strdup_printf("  %-6s  %s: %s\n", status_name(result->status), student, why);
    g_ptr_array_insert(overview->queue, place, line);
}

/* An absentee is not in the queue, but a submission under another name may be theirs. */
static void add_absentee(Overview *overview, const ExamResult *result, const char *link) {
    g_autoptr(Content) row = row_new(result, link);
    add_reasons(row, result, true);
    overview->absentees++;
    if (result->items->len > 0 && content_list(row, "reasons")->len > 0) {
        g_ptr_array_add(content_list(overview->page, "doubted"), g_steal_pointer(&row));
    }
}

void overview_add(Overview *overview, const ExamResult *result, const char *link) {
    Content *row = list_add(content_list(overview->page, "rows"), row_new(result, link));
    if (result->status == STATUS_ERROR && result->hand_in->is_absent) {
        add_absentee(overview, result, link);
        return;
    }
    enqueue(overview, result, link);
    if (result->status == STATUS_ERROR) {
        overview->errors++;
        return;
    }
    g_array_append_val(overview->totals, result->total);
    overview->unchecked += memory_went_unchecked(result);
    FOR_EACH (const Question, question, overview->exam->questions) {
        const Mark *mark = result_mark(result, question->id);
        if (mark != NULL) {
            const bool is_decided = mark->override_comment != NULL || mark->rulings->len > 0;
            content_set_mark(content_add(row, "cells", {"decided", .number = is_decided}), mark);
            tally_mark(overview, overview->tallies->pdata[question_index], mark, result->student,
                       link);
        }
    }
}

static double hundredths(double value) {
    return round(value * 100) / 100;
}

static int commonest_first(const void *a, const void *b) {
    return (*(Failure *const *)b)->students - (*(Failure *const *)a)->students;
}

static void finish_question(QuestionTally *tally, double students) {
    content_set(tally->question, {"mean", .number = hundredths(tally->points / students)},
                {"success", .number = floor(100 * tally->tones[TONE_FULL] / students)});
    for (Tone tone = 0; tone < TONE_COUNT; tone++) {
        content_add(tally->question, "tones", {"tone", .text = TONE_NAMES[tone]},
                    {"count", .number = tally->tones[tone]});
    }
    g_ptr_array_sort(tally->failures, commonest_first);
    g_ptr_array_set_size(tally->failures, (int)MIN(tally->failures->len, MOST_FAILURES));
    FOR_EACH (const Failure, failure, tally->failures) {
        content_add(tally->question, "failures", {"what", .text = failure->cause.words},
                    {"count", .number = failure->students});
    }
}

/* A bar holds the totals from its label up to the next. Full marks have one of their own. */
static void add_histogram(Content *figures, const GArray *totals, double out_of) {
    const double step = out_of <= 5 ? 0.5 : ceil(out_of / MOST_BARS);
    const int last = CLAMP((int)ceil(out_of / step), 0, MOST_BARS);
    int counts[MOST_BARS + 1] = {0};
    int tallest = 1;
    for (guint i = 0; i < totals->len; i++) {
        const double total = g_array_index(totals, double, i);
        const int bar = total >= out_of ? last : CLAMP((int)(total / step), 0, last);
        counts[bar]++;
        tallest = MAX(tallest, counts[bar]);
    }
    for (int i = 0; i <= last; i++) {
        content_add(figures, "bars", {"from", .number = MIN(i * step, out_of)},
                    {"to", .number = i < last ? MIN((i + 1) * step, out_of) : 0},
                    {"count", .number = counts[i]},
                    {"height", .number = (double)counts[i] / tallest});
    }
}

static int compare_totals(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_figures(const Overview *overview, GString *summary) {
    g_array_sort(overview->totals, compare_totals);
    const double *sorted = &g_array_index(overview->totals, double, 0);
    const guint size = overview->totals->len;
    double sum = 0;
    for (guint i = 0; i < size; i++) {
        sum += sorted[i];
    }
    const double mean = hundredths(sum / size);
    const double median = hundredths((sorted[(size - 1) / 2] + sorted[size / 2]) / 2);
    Content *figures = content_add(overview->page, "figures", {"mean", .number = mean},
                                   {"median", .number = median}, {"lowest", .number = sorted[0]},
                                   {"highest", .number = sorted[size - 1]});
    add_histogram(figures, overview->totals, overview->exam->out_of);
    g_string_append_printf(summary, "  Mean %s / %s, median %s, from %s to %s\n",
                           format_points(mean).text, format_points(overview->exam->out_of).text,
                           format_points(median).text, format_points(sorted[0]).text,
                           format_points(sorted[size - 1]).text);
}

static void summarise_queue(const GPtrArray *queue, GString *summary) {
    for (guint i = 0; i < MIN(queue->len, MOST_LISTED); i++) {
        g_string_append(summary, queue->pdata[i]);
    }
    if (queue->len > MOST_LISTED) {
        g_string_append_printf(summary, "  ... and %u more, on the class page.\n",
                               queue->len - MOST_LISTED);
    }
}

Content *overview_finish(Overview *overview, const char *results_folder, GString *summary) {
    const Exam *exam = overview->exam;
    const int marked = (int)overview->totals->len;
    const int students = marked + overview->errors + overview->absentees;
    const int reviews = (int)overview->queue->len - overview->queued_errors + overview->exposed;
    g_string_append_printf(summary, "%s: %d student%s, %d ok, %d to review, %d without a mark",
                           exam->name, students, plural(students), marked - reviews, reviews,
                           overview->errors);
    if (overview->absentees > 0) {
        g_string_append_printf(summary, ", %d absent", overview->absentees);
    }
    g_string_append_c(summary, '\n');
    if (marked > 0) {
        add_figures(overview, summary);
    }
    if (overview->unchecked > 0) {
        g_string_append(summary,
                        "  Memory was not checked: these marks were made without Valgrind.\n");
    }
    summarise_proposals(overview->page, results_folder, summary);
    summarise_queue(overview->queue, summary);
    FOR_EACH (QuestionTally, tally, overview->tallies) {
        finish_question(tally, MAX(marked, 1));
    }
    content_set(overview->page,
                {"review_items", .number = content_list(overview->page, "queue")->len +
                                           content_list(overview->page, "proposals")->len});
    return content_set(
        overview->page, {"exam", .text = exam->name}, {"exam_title", .text = exam->title},
        {"out_of", .number = exam->out_of}, {"unchecked", .number = overview->unchecked},
        {"absentees", .number = overview->absentees}, {"looked_at", .number = overview->looked_at},
        {"error_count", .number = overview->errors}, {"review_count", .number = reviews});
}
