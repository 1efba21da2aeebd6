/* Steps 6 to 10: small questions about cases. */
#include "model.h"

static Result case_at(int x, int y) {
    return call_bool("getCase", INT(x), INT(y), unset_ints(1, "&row"), unset_ints(1, "&col"));
}

static void expect_case(int place, int x, int y) {
    const Result result = case_at(edge_of(COL(place)) + x, edge_of(ROW(place)) + y);
    expect_bool(result, true);
    const int row = *ints_after(result, 2);
    const int col = *ints_after(result, 3);
    if (row != ROW(place) || col != COL(place)) {
        hint(row == COL(place) && col == ROW(place) ? "x gives the column, and y the row."
                                                    : "Take the border off first.");
        fail("%s gave row %d, column %d, expected row %d, column %d", show_call(result), row, col,
             ROW(place), COL(place));
    }
}

/* Tries a coordinate that is off the board along each axis, and along both. */
static void expect_outside(const int *coordinates, size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_bool(case_at(coordinates[i], SIDE / 3), false);
        expect_bool(case_at(SIDE / 3, coordinates[i]), false);
        expect_bool(case_at(coordinates[i], coordinates[i]), false);
    }
}

/* A case's first and last pixels may be its gap, so they are not tried. */
Test(step6, finds_the_case, .description = "a pixel on the board gives its row and column") {
    for (int place = 0; place < CASES; place++) {
        expect_case(place, ZOOM / 2, ZOOM / 2);
        expect_case(place, 1, ZOOM - 2);
        expect_case(place, ZOOM - 2, 1);
    }
}

Test(step6, far_outside, .description = "a pixel far from the board gives false") {
    const int coordinates[] = {-150, SIDE + 10, SIDE + ZOOM, 5000, -5000};
    expect_outside(coordinates, G_N_ELEMENTS(coordinates));
}

Test(step6, border_is_outside, .description = "a pixel in the border gives false") {
    const int coordinates[] = {5, 0, BORDER - 1, -1, SIDE - BORDER, SIDE - 5, SIDE - 1};
    hint("Division rounds towards 0, so -15 / 100 is 0. Check the pixel before you divide.");
    expect_outside(coordinates, G_N_ELEMENTS(coordinates));
}

Test(step7, all_centres, .description = "the centre of each case is right, to within a pixel") {
    hint("x comes from the column and y from the row. Count the border, and half a case.");
    for (int place = 0; place < CASES; place++) {
        const Result result = call_void("centerCase", INT(ROW(place)), INT(COL(place)),
                                        unset_ints(1, "&x"), unset_ints(1, "&y"));
        const gint64 x = *ints_after(result, 2);
        const gint64 y = *ints_after(result, 3);
        const int expected_x = (edge_of(COL(place)) + edge_of(COL(place) + 1)) / 2;
        const int expected_y = (edge_of(ROW(place)) + edge_of(ROW(place) + 1)) / 2;
        if (ABS(x - expected_x) > 1 || ABS(y - expected_y) > 1) {
            fail("%s gave (%d, %d), expected (%d, %d)", show_call(result), (int)x, (int)y,
                 expected_x, expected_y);
        }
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

Test(step8, free_and_painted, .description = "a case is free when it is white or black") {
    GRand *random = g_rand_new_with_seed(8);
    const int *palette = read_ints("colors", N);
    for (int round = 0; round < 3; round++) {
        const Model model = speckled(random, round / 2.0, palette);
        for (int place = 0; place < CASES; place++) {
            const Result result =
                call_bool("isFree", board_arg(&model), INT(ROW(place)), INT(COL(place)));
            if (bool_of(result) != is_plain(model.colours[place])) {
                hint("cases is indexed [row][col], and both white and black are free.");
                fail("%s returned %s for a case that is %s", show_call(result),
                     bool_of(result) ? "true" : "false", show_colour(model.colours[place]));
            }
            expect_unchanged(result, 0);
        }
    }
}

Test(step9, counts_free_cases, .description = "the free cases are counted") {
    GRand *random = g_rand_new_with_seed(9);
    const int *palette = read_ints("colors", N);
    hint("Start at 0, and visit all n rows and all n columns.");
    for (int round = 0; round <= 10; round++) {
        const Model model = speckled(random, round / 10.0, palette);
        const char *label =
            g_strdup_printf("a board with %d painted cases", CASES - plain_count(&model));
        const Result result = call_int("nFree", labelled(board_arg(&model), label));
        expect_int(result, plain_count(&model));
        expect_unchanged(result, 0);
    }
}

Test(step10, all_different, .description = "the n colours differ, and none is black or white") {
    run_natively(1);
    const int *palette = read_ints("colors", N);
    for (int i = 0; i < N; i++) {
        if (is_plain(palette[i] & WHITE)) {
            hint("A cell that the list leaves out is 0, which is black.");
            fail("colors[%d] is %s, so a case painted with it would look free", i,
                 show_colour(palette[i] & WHITE));
        }
        for (int j = 0; j < i; j++) {
            if ((palette[i] & WHITE) == (palette[j] & WHITE)) {
                fail("colors[%d] and colors[%d] are both %s", j, i,
                     show_colour(palette[i] & WHITE));
            }
        }
    }
}
