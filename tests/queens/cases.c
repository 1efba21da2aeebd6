/* Steps 6 to 10: small questions about cases. */
#include "drawing.h"
#include "model.h"

/* What an output holds before the call. */
enum { UNTOUCHED = -77 };

static Arg output(const char *label) {
    return labelled(INTS(UNTOUCHED), label);
}

/* Counts the right answers of a series, and keeps the first complaint. */
typedef struct {
    int asked;
    int right;
    const char *complaint;
} Tally;

static void count_answer(Tally *tally, const char *complaint) {
    tally->asked++;
    tally->right += complaint == NULL;
    tally->complaint = tally->complaint != NULL ? tally->complaint : complaint;
}

/* A getCase that reads the mouse itself is given a click on the same pixel. */
static const char *call_that_waited;

static Result case_at(int x, int y) {
    Turn turn = begin_bool("getCase", INT(x), INT(y), output("&row"), output("&col"));
    if (turn == WAITS_FOR_CLICK) {
        call_that_waited = call_that_waited != NULL ? call_that_waited : show_call(last_call());
        turn = click_at(x, y);
    }
    if (turn != FINISHED) {
        fail("%s keeps waiting, which it should not do here", show_call(last_call()));
    }
    return last_call();
}

static void conclude(const Tally *tally, double share) {
    if (call_that_waited != NULL) {
        hint("The pixel is given in x and y: it is the caller that reads the mouse.");
        fail_partly((tally->complaint != NULL ? share : 1) * 0.6,
                    "%s waits for a click, which it should not do here", call_that_waited);
    }
    if (tally->complaint != NULL) {
        fail_partly(share, "%s", tally->complaint);
    }
}

static const char *complaint_about_case(Result result, int row, int col) {
    if (*ints_after(result, 2) == row && *ints_after(result, 3) == col) {
        return NULL;
    }
    if (*ints_after(result, 2) == UNTOUCHED || *ints_after(result, 3) == UNTOUCHED) {
        return g_strdup_printf("%s leaves *row or *col without a value", show_call(result));
    }
    return g_strdup_printf("%s gave row %d, column %d, expected row %d, column %d",
                           show_call(result), *ints_after(result, 2), *ints_after(result, 3), row,
                           col);
}

/* A case's first and last pixels may be its gap, so they are not tried. */
static const int spots[][2] = {{ZOOM / 2, ZOOM / 2}, {1, ZOOM - 2}, {ZOOM - 2, 1}};

static Result case_at_spot(int place, size_t spot) {
    return case_at(edge_of(COL(place)) + spots[spot][0], edge_of(ROW(place)) + spots[spot][1]);
}

Test(step6, finds_the_case, .description = "a pixel on the board gives its row and column") {
    Tally straight = {0};
    Tally swapped = {0};
    for (int place = 0; place < CASES; place++) {
        for (size_t spot = 0; spot < G_N_ELEMENTS(spots); spot++) {
            const Result result = case_at_spot(place, spot);
            count_answer(&straight, complaint_about_case(result, ROW(place), COL(place)));
            count_answer(&swapped, complaint_about_case(result, COL(place), ROW(place)));
        }
    }
    if (swapped.complaint == NULL) {
        hint("x gives the column, and y the row.");
        conclude(drawing_swaps_axes() ? &swapped : &straight, 0.3);
    } else {
        conclude(&straight, straight.right >= CASES ? 0.5 : 0);
    }
}

static void count_verdict(Tally *tally, Result result, bool expected) {
    count_answer(tally,
                 bool_of(result) == expected
                     ? NULL
                     : g_strdup_printf("%s returned %s, expected %s", show_call(result),
                                       expected ? "false" : "true", expected ? "true" : "false"));
}

Test(step6, knows_the_edges,
     .description = "it is true on the board, and false in the border and beyond") {
    static const int outside[] = {5,        SIDE - 5, 0,         BORDER - 1,  -1,   SIDE - BORDER,
                                  SIDE - 1, -150,     SIDE + 10, SIDE + ZOOM, 5000, -5000};
    Tally on = {0};
    Tally off = {0};
    for (int line = 0; line < N; line++) {
        for (size_t spot = 0; spot < G_N_ELEMENTS(spots); spot++) {
            count_verdict(&on, case_at_spot(line * N + line, spot), true);
            count_verdict(&on, case_at_spot(line * N + N - 1 - line, spot), true);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(outside); i++) {
        count_verdict(&off, case_at(outside[i], SIDE / 3), false);
        count_verdict(&off, case_at(SIDE / 3, outside[i]), false);
        count_verdict(&off, case_at(outside[i], outside[i]), false);
    }
    hint("A pixel can lie off the board on any of its four sides: check each before you divide.");
    const double share = 2 * on.right < on.asked ? 0 : 0.6 * off.right / off.asked;
    conclude(on.complaint != NULL ? &on : &off, share);
}

static bool is_near(gint64 pixel, gint64 expected) {
    return ABS(pixel - expected) <= 1;
}

static int middle_of(int line) {
    return (edge_of(line) + edge_of(line + 1)) / 2;
}

/* `x` is what the first case got, and `follows` whether the others are placed rightly after it. */
static const char *advice_on_centre(bool is_swapped, bool follows, gint64 x) {
    if (is_swapped) {
        return "Your x and y are exchanged: x comes from the column, and y from the row.";
    }
    if (!follows) {
        return "From one column to the next, x must grow by z; and so must y, from row to row.";
    }
    return is_near(x, ZOOM / 2) ? "Every centre is short by the width of the border."
           : is_near(x, BORDER)
               ? "You give the corner of the case: its centre is half a case further."
               : "Count the border, and half a case.";
}

/* Half is kept if x or y at least goes by one case at a time, as when the border is forgotten. */
Test(step7, all_centres, .description = "the centre of each case is right, to within a pixel") {
    Tally tally = {0};
    bool is_swapped = true;
    bool x_follows = true;
    bool y_follows = true;
    gint64 first_x = 0;
    gint64 first_y = 0;
    for (int place = 0; place < CASES; place++) {
        const int row = ROW(place);
        const int col = COL(place);
        const Result result =
            call_void("centerCase", INT(row), INT(col), output("&x"), output("&y"));
        const int x = *ints_after(result, 2);
        const int y = *ints_after(result, 3);
        first_x = place == 0 ? x : first_x;
        first_y = place == 0 ? y : first_y;
        x_follows &= is_near(x - first_x, (gint64)col * ZOOM);
        y_follows &= is_near(y - first_y, (gint64)row * ZOOM);
        is_swapped &= is_near(x, middle_of(row)) && is_near(y, middle_of(col));
        count_answer(&tally,
                     is_near(x, middle_of(col)) && is_near(y, middle_of(row)) ? NULL
                     : x == UNTOUCHED || y == UNTOUCHED
                         ? g_strdup_printf("%s leaves *x or *y without a value", show_call(result))
                         : g_strdup_printf("%s gave (%d, %d), expected (%d, %d)", show_call(result),
                                           x, y, middle_of(col), middle_of(row)));
    }
    if (!is_swapped || !drawing_swaps_axes()) {
        hint(advice_on_centre(is_swapped, x_follows && y_follows, first_x));
        conclude(&tally, is_swapped || x_follows || y_follows ? 0.5 : 0);
    }
}

/* A board on which about `share` of the cases are painted, some in the palette's colours and some
 * in colours that are nearly white or black. */
static Model speckled(GRand *random, double share, const int *palette) {
    const int others[] = {0xFF0000, 0x0000FF, 0xFFFF00, 0xFFFFFE, 0x000001, 0x808080};
    Model model = fresh_model(g_rand_boolean(random));
    for (int place = 0; place < CASES; place++) {
        const int choice = g_rand_int_range(random, 0, N + G_N_ELEMENTS(others));
        if (g_rand_double(random) < share) {
            model.colours[place] = choice >= N ? others[choice - N] : palette[choice];
        }
    }
    return model;
}

static Result ask_if_free(const Model *model, int place) {
    return call_bool("isFree", board_arg(model), INT(ROW(place)), INT(COL(place)));
}

/* Whether isFree tells a board that is all white, or all black, from one that is all painted. */
static bool sees_the_paint(void) {
    const int colours[] = {0xFF0000, WHITE, BLACK};
    bool answers[G_N_ELEMENTS(colours)];
    for (size_t i = 0; i < G_N_ELEMENTS(colours); i++) {
        Model model = {0};
        for (int place = 0; place < CASES; place++) {
            model.colours[place] = colours[i];
        }
        answers[i] = bool_of(ask_if_free(&model, N + 2));
    }
    return answers[0] != answers[1] || answers[0] != answers[2];
}

Test(step8, free_and_painted, .description = "a case is free when it is white or black") {
    GRand *random = g_rand_new_with_seed(8);
    const int *palette = read_ints("colors", N);
    for (int round = 0; round < 3; round++) {
        const Model model = speckled(random, (round + 1) % 3 / 2.0, palette);
        for (int place = 0; place < CASES; place++) {
            const Result result = ask_if_free(&model, place);
            if (bool_of(result) != is_plain(model.colours[place])) {
                fail_partly(sees_the_paint() ? 0.5 : 0, "%s returned %s for a case that is %s",
                            show_call(result), bool_of(result) ? "true" : "false",
                            show_colour(model.colours[place]));
            }
            expect_unchanged(result, 0);
        }
    }
}

/* Whether the count changes by several cases between a fresh board and a painted one. */
static bool counts_something(GRand *random, const int *palette) {
    const Model fresh = speckled(random, 0, palette);
    const Model painted = speckled(random, 1, palette);
    const gint64 before = int_of(call_int("nFree", board_arg(&fresh)));
    const gint64 after = int_of(call_int("nFree", board_arg(&painted)));
    return ABS(before - after) >= N / 2;
}

Test(step9, counts_free_cases, .description = "the free cases are counted") {
    GRand *random = g_rand_new_with_seed(9);
    const int *palette = read_ints("colors", N);
    for (int round = 0; round <= 10; round++) {
        const Model model = speckled(random, round / 10.0, palette);
        const char *label =
            g_strdup_printf("a board with %d painted cases", CASES - plain_count(&model));
        const Result result = call_int("nFree", labelled(board_arg(&model), label));
        if (int_of(result) != plain_count(&model)) {
            fail_partly(counts_something(random, palette) ? 0.5 : 0, "%s returned %d, expected %d",
                        show_call(result), int_of(result), plain_count(&model));
        }
        expect_unchanged(result, 0);
    }
}

static const char *complaint_about_colour(const int *palette, int i) {
    const int colour = palette[i] & WHITE;
    if (is_plain(colour)) {
        hint("A cell that the list leaves out is 0, which is black.");
        return g_strdup_printf("colors[%d] is %s, so a case painted with it would look free", i,
                               show_colour(colour));
    }
    for (int j = 0; j < i; j++) {
        if (colour == (palette[j] & WHITE)) {
            return g_strdup_printf("colors[%d] and colors[%d] are both %s", j, i,
                                   show_colour(colour));
        }
    }
    return NULL;
}

Test(step10, all_different, .description = "the n colours differ, and none is black or white") {
    run_natively(1);
    const int *palette = read_ints("colors", N);
    Tally tally = {0};
    for (int i = 0; i < N; i++) {
        count_answer(&tally, complaint_about_colour(palette, i));
    }
    conclude(&tally, tally.right >= N / 2 ? 0.5 : 0);
}
