/* How far our marks lie from those of two markers, on realistic scripts. Both the scripts and the
 * marks are model-written and model-labelled. It fails if we are too far off, or too generous. */
#include "base/csv.h"
#include "base/text.h"
#include "long/rig.h"
#include "support/json_reading.h"

#include <math.h>

#define SCRIPTS "tests/grader/samples/marked"

enum { EXAM, SCRIPT, QUESTION, FIRST, SECOND, REASON };
enum { MOST_GENEROUS = 2 };
static const double MOST_MEAN_GAP = 1;
static const double NOTABLE_GAP = 0.5;

typedef struct {
    const char *results;
    double theirs; /* The markers' total for the script at hand, so far. */
    double gaps;
    double worst;
    int scripts;
    int generous;
    int unflagged; /* Notable gaps in a script that did not ask for a review. */
} Tally;

static bool is_header(const CsvRow *row, const void *unused G_GNUC_UNUSED) {
    return g_str_equal(csv_text(row, EXAM), "exam");
}

static double number_in(const CsvRow *row, int column) {
    double number = 0;
    require(parse_number(csv_text(row, column), &number), csv_text(row, column));
    return number;
}

static void compare_question(Tally *tally, const CsvRow *row, const json_t *result) {
    const double theirs = (number_in(row, FIRST) + number_in(row, SECOND)) / 2;
    tally->theirs += theirs;
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        const double gap = get_number(question, "points") - theirs;
        if (text_is(question, "id", csv_text(row, QUESTION)) && fabs(gap) > NOTABLE_GAP) {
            tally->generous += gap > 0;
            tally->unflagged += text_is(result, "status", "ok");
            printf("%s %s %s %+.2f  %s\n", csv_text(row, EXAM), csv_text(row, SCRIPT),
                   csv_text(row, QUESTION), gap, csv_text(row, REASON));
        }
    }
}

static void compare_total(Tally *tally, const json_t *result) {
    const double gap =
        fabs(get_number(result, "total") - fmin(tally->theirs, get_number(result, "out_of")));
    tally->gaps += gap;
    tally->worst = fmax(tally->worst, gap);
    tally->scripts++;
    tally->theirs = 0;
}

/* A script's rows follow one another. */
static void compare_row(Tally *tally, const CsvRow *row, const CsvRow *next) {
    g_autofree char *path = g_strdup_printf("%s/%s/students/%s.json", tally->results,
                                            csv_text(row, EXAM), csv_text(row, SCRIPT));
    json_auto_t *result = json_load_file(path, 0, NULL);
    require(result != NULL, path);
    compare_question(tally, row, result);
    if (next == NULL || !g_str_equal(csv_text(row, SCRIPT), csv_text(next, SCRIPT)) ||
        !g_str_equal(csv_text(row, EXAM), csv_text(next, EXAM))) {
        compare_total(tally, result);
    }
}

/* The argument is the folder of their results. */
int main(int argc, char **argv) {
    g_autofree char *text = read_text(SCRIPTS "/marks.csv", NULL);
    require(argc == 2 && text != NULL, "a results folder, and marks.csv");
    g_autoptr(Csv) labels = csv_parse(text, is_header, NULL);
    Tally tally = {.results = argv[1]};
    for (guint i = 1; i < labels->rows->len; i++) {
        compare_row(&tally, labels->rows->pdata[i],
                    i + 1 < labels->rows->len ? labels->rows->pdata[i + 1] : NULL);
    }
    const double mean = tally.gaps / tally.scripts;
    printf("Mean gap %.2f of 20, worst %.2f, on %d scripts. Of the questions that are off by over "
           "%g, %d are too high, and %d are in a script with status ok.\n",
           mean, tally.worst, tally.scripts, NOTABLE_GAP, tally.generous, tally.unflagged);
    return mean > MOST_MEAN_GAP || tally.generous > MOST_GENEROUS;
}
