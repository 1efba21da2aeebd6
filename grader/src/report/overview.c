#include "report/overview.h"

#include "base/list.h"
#include "base/text.h"
#include "export/grades.h"
#include "report/student_view.h"
#include "report/wording.h"

#include <math.h>

enum { MOST_BARS = 20, MOST_FAILURES = 3, MOST_LISTED = 8, LONGEST_ANSWER = 2000 };

typedef struct {
    double points;
    json_t *tones;    /* How many students have each question_tone. */
    json_t *failures; /* How many students met each failure. */
    json_t *answers;
} Tally;

struct Overview {
    const Exam *exam;
    Tally *tallies; /* One for each question. */
    GArray *totals; /* double, of those who have a mark. */
    json_t *rows, *errors, *reviews;
    json_t *cells; /* The distinct cells of the table, which rows share to save memory. */
    int unchecked;
};

Overview *overview_new(const Exam *exam) {
    Overview *overview = g_new(Overview, 1);
    *overview = (Overview){.exam = exam,
                           .tallies = g_new(Tally, exam->questions->len),
                           .totals = g_array_new(FALSE, FALSE, sizeof(double)),
                           .rows = json_array(),
                           .errors = json_array(),
                           .reviews = json_array(),
                           .cells = json_object()};
    for (guint i = 0; i < exam->questions->len; i++) {
        overview->tallies[i] = (Tally){0, json_object(), json_object(), json_array()};
    }
    return overview;
}

void overview_free(Overview *overview) {
    for (guint i = 0; i < overview->exam->questions->len; i++) {
        json_decref(overview->tallies[i].tones);
        json_decref(overview->tallies[i].failures);
        json_decref(overview->tallies[i].answers);
    }
    g_free(overview->tallies);
    g_array_unref(overview->totals);
    json_decref(overview->rows);
    json_decref(overview->errors);
    json_decref(overview->reviews);
    json_decref(overview->cells);
    g_free(overview);
}

static void count(json_t *counts, const char *key) {
    set_number(counts, key, get_number(counts, key) + 1);
}

static void count_failures(json_t *counts, const json_t *question) {
    if (!shows_cases(question) || text_is(question, "state", "broken")) {
        count(counts, text_is(question, "state", "todo")      ? "Not started"
                      : text_is(question, "state", "missing") ? "File missing"
                                                              : "Does not compile");
        return;
    }
    json_auto_t *met = json_array();
    FOR_EACH_JSON (finding, json_object_get(question, "findings")) {
        add_sentence(met, "%s", finding_label(finding));
    }
    FOR_EACH_JSON (test, json_object_get(question, "cases")) {
        if (text_is(test, "status", "failed")) {
            add_sentence(met, "Fails “%s”", case_title(test));
        }
    }
    FOR_EACH_JSON (failure, met) {
        count(counts, json_string_value(failure));
    }
}

static void tally_question(Tally *tally, const json_t *question, const json_t *row) {
    tally->points += get_number(question, "points");
    count(tally->tones, question_tone(question));
    if (!earned_everything(question)) {
        count_failures(tally->failures, question);
    }
    FOR_EACH_JSON (test, json_object_get(question, "cases")) {
        if (!text_is(test, "answer", "")) {
            g_autofree char *text = shorten(get_text(test, "answer"), LONGEST_ANSWER);
            json_array_append_new(tally->answers,
                                  json_pack("{ss ss ss sf}", "student", get_text(row, "student"),
                                            "link", get_text(row, "link"), "text", text, "points",
                                            get_number(question, "points")));
        }
    }
}

static json_t *shared_cell(const Overview *overview, const char *id, const json_t *question) {
    const PointsText points = format_points(get_number(question, "points"));
    const bool overridden = json_object_get(question, "override") != NULL;
    g_autofree char *key =
        g_strjoin(" ", id, points.text, question_tone(question), state_label(question), NULL);
    if (json_object_get(overview->cells, key) == NULL) {
        json_object_set_new(overview->cells, key,
                            json_pack("{ss ss ss ss sb}", "id", id, "points", points.text, "tone",
                                      question_tone(question), "label", state_label(question),
                                      "overridden", overridden));
    }
    return json_object_get(overview->cells, key);
}

void overview_add(Overview *overview, const json_t *result, const char *link) {
    const bool marked = !text_is(result, "status", "error");
    const double total = get_number(result, "total");
    json_t *row =
        json_pack("{ss ss ss sb sf}", "student", get_text(result, "student"), "link", link,
                  "status", get_text(result, "status"), "marked", marked, "total", total);
    json_array_append_new(overview->rows, row);
    if (!text_is(result, "status", "ok")) {
        json_array_extend(ensure_list(row, "reasons"), json_object_get(result, "reasons"));
        json_array_append(marked ? overview->reviews : overview->errors, row);
    }
    if (!marked) {
        return;
    }
    g_array_append_val(overview->totals, total);
    overview->unchecked += !get_flag(result, "memory_checked");
    FOR_EACH (const Question, question, overview->exam->questions) {
        const json_t *answer = result_question(result, question->id);
        json_array_append(ensure_list(row, "cells"), shared_cell(overview, question->id, answer));
        tally_question(&overview->tallies[question_index], answer, row);
    }
}

static double hundredths(double value) {
    return round(value * 100) / 100;
}

/* The commonest first; of two that are as common, the first that was met. */
static json_t *commonest(json_t *counts) {
    json_auto_t *left = json_copy(counts);
    json_t *list = json_array();
    while (json_object_size(left) > 0 && json_array_size(list) < MOST_FAILURES) {
        const char *best = NULL;
        const char *title = NULL;
        json_t *number = NULL;
        json_object_foreach (left, title, number) {
            best =
                best == NULL || json_number_value(number) > get_number(left, best) ? title : best;
        }
        json_array_append_new(list,
                              json_pack("{ss sf}", "what", best, "count", get_number(left, best)));
        json_object_del(left, best);
    }
    return list;
}

static json_t *question_view(const Question *question, const Tally *tally, guint marked) {
    static const char *const tones[] = {"full", "part", "none", "todo", NULL};
    const double students = MAX(marked, 1);
    json_t *view = json_pack("{ss ss sf sb sf sf so sO si}", "id", question->id, "title",
                             question->title, "out_of", question->points, "bonus", question->bonus,
                             "mean", hundredths(tally->points / students), "success",
                             floor(100 * get_number(tally->tones, "full") / students), "failures",
                             commonest(tally->failures), "answers", tally->answers, "answer_count",
                             (int)json_array_size(tally->answers));
    FOR_EACH_TEXT (tone, tones) {
        json_array_append_new(
            ensure_list(view, "tones"),
            json_pack("{ss sf}", "tone", tone, "count", get_number(tally->tones, tone)));
    }
    return view;
}

/* A bar holds the totals from its label up to the next; the last also holds full marks. */
static json_t *histogram(const GArray *totals, double out_of) {
    const double step = out_of <= 5 ? 0.5 : ceil(out_of / MOST_BARS);
    const int bars = CLAMP((int)ceil(out_of / step), 1, MOST_BARS);
    int counts[MOST_BARS] = {0};
    int tallest = 1;
    for (guint i = 0; i < totals->len; i++) {
        const int bar = CLAMP((int)(g_array_index(totals, double, i) / step), 0, bars - 1);
        counts[bar]++;
        tallest = MAX(tallest, counts[bar]);
    }
    json_t *list = json_array();
    for (int i = 0; i < bars; i++) {
        json_array_append_new(list, json_pack("{sf sf si sf}", "from", i * step, "to",
                                              MIN((i + 1) * step, out_of), "count", counts[i],
                                              "height", (double)counts[i] / tallest));
    }
    return list;
}

static int compare_totals(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static json_t *figures(GArray *totals, double out_of) {
    g_array_sort(totals, compare_totals);
    const double *sorted = &g_array_index(totals, double, 0);
    const guint size = totals->len;
    double sum = 0;
    for (guint i = 0; i < size; i++) {
        sum += sorted[i];
    }
    return json_pack("{sf sf sf sf so}", "mean", hundredths(sum / size), "median",
                     hundredths((sorted[(size - 1) / 2] + sorted[size / 2]) / 2), "lowest",
                     sorted[0], "highest", sorted[size - 1], "bars", histogram(totals, out_of));
}

json_t *overview_view(const Overview *overview) {
    const Exam *exam = overview->exam;
    json_t *view =
        json_pack("{ss ss sf sO si}", "exam", exam->name, "exam_title", exam->title, "out_of",
                  exam->out_of, "rows", overview->rows, "unchecked", overview->unchecked);
    json_t *queue = ensure_list(view, "queue");
    json_array_extend(queue, overview->errors);
    json_array_extend(queue, overview->reviews);
    set_number(view, "student_count", (double)json_array_size(overview->rows));
    set_number(view, "error_count", (double)json_array_size(overview->errors));
    set_number(view, "review_count", (double)json_array_size(overview->reviews));
    set_number(view, "queue_count", (double)json_array_size(queue));
    set_number(view, "question_count", exam->questions->len);
    if (overview->totals->len > 0) {
        json_object_set_new(view, "figures", figures(overview->totals, exam->out_of));
    }
    FOR_EACH (const Question, question, exam->questions) {
        const Tally *tally = &overview->tallies[question_index];
        json_array_append_new(ensure_list(view, "questions"),
                              question_view(question, tally, overview->totals->len));
        set_flag(view, "has_answers",
                 get_flag(view, "has_answers") || json_array_size(tally->answers) > 0);
    }
    return view;
}

static void summarise_queue(const json_t *queue, GString *summary) {
    for (size_t i = 0; i < MIN(json_array_size(queue), MOST_LISTED); i++) {
        const json_t *row = json_array_get(queue, i);
        g_autofree char *reasons = join_texts(json_object_get(row, "reasons"), " ");
        g_autofree char *student = one_line(get_text(row, "student"), 60);
        g_autofree char *why = one_line(reasons, 200);
        g_string_append_printf(summary, "  %-6s  %s: %s\n", get_text(row, "status"), student, why);
    }
    if (json_array_size(queue) > MOST_LISTED) {
        g_string_append_printf(summary, "  ... and %zu more, on the class page.\n",
                               json_array_size(queue) - MOST_LISTED);
    }
}

void overview_summarise(const json_t *view, GString *summary) {
    const int students = (int)get_number(view, "student_count");
    const int errors = (int)get_number(view, "error_count");
    const int reviews = (int)get_number(view, "review_count");
    g_string_append_printf(summary, "%s: %d student%s, %d ok, %d to review, %d without a mark\n",
                           get_text(view, "exam"), students, plural(students),
                           students - errors - reviews, reviews, errors);
    const json_t *numbers = json_object_get(view, "figures");
    if (numbers != NULL) {
        g_string_append_printf(summary, "  Mean %s / %s, median %s, from %s to %s\n",
                               format_points(get_number(numbers, "mean")).text,
                               format_points(get_number(view, "out_of")).text,
                               format_points(get_number(numbers, "median")).text,
                               format_points(get_number(numbers, "lowest")).text,
                               format_points(get_number(numbers, "highest")).text);
    }
    if (get_number(view, "unchecked") > 0) {
        g_string_append(summary,
                        "  Memory was not checked: these marks were made without Valgrind.\n");
    }
    summarise_queue(json_object_get(view, "queue"), summary);
}
