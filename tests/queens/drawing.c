/* Steps 3 to 5: a fresh board, on screen. */
#include "looking.h"

enum { TONES = 23 };

static int tone_of(int index) {
    return (60 + 90 * (index % 3)) << 16 | (50 + 90 * (index / 3 % 3)) << 8 |
           (70 + 80 * (index / 9));
}

/* A case differs from its neighbours and from its mirror image, so a shift or a swap shows. */
static Model patchwork(void) {
    Model model = fresh_model(true);
    for (int place = 2; place < CASES; place++) {
        model.colours[place] = tone_of((5 * ROW(place) + 2 * COL(place)) % TONES);
    }
    return model;
}

static void expect_alternating(Result result) {
    const Model expected = fresh_model(board_after(result).colours[0] != BLACK);
    hint("Neighbours differ along the rows and down the columns, and every case is set.");
    expect_board(result, &expected);
}

Test(step3, colours_alternate, .description = "black and white alternate over the whole board") {
    expect_alternating(call_void("init", unset_board_arg()));
    const Model used = patchwork();
    expect_alternating(call_void("init", board_arg(&used)));
}

Test(step4, one_case, .description = "drawCase draws that case in its colour, and no other") {
    const Model model = patchwork();
    Model expected = {0};
    for (int place = 0; place < CASES; place++) {
        expected.colours[place] = GREY;
    }
    open_board_window();
    hint("x grows with the column and y with the row; cases is indexed [row][col].");
    for (int i = 0; i < CASES; i++) {
        const int place =
            (2 * N + 5 + 27 * i) % CASES; /* Visits every case, in a scattered order. */
        const Result result =
            call_void("drawCase", board_arg(&model), INT(ROW(place)), INT(COL(place)));
        expected.colours[place] = model.colours[place];
        const char *moment = g_strconcat("after ", show_call(result), NULL);
        if (i == 0 || i == CASES - 1) {
            expect_exact_window(&expected, moment);
        }
        expect_window(&expected, LOOK_AT_COLOURS, moment);
        expect_unchanged(result, 0);
    }
}

Test(step4, whole_board, .description = "draw draws every case in its colour") {
    const Model models[] = {fresh_model(false), patchwork()};
    open_board_window();
    hint("x grows with the column and y with the row. Each case has the colour that the board "
         "holds.");
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        const Result result = call_void("draw", board_arg(&models[i]));
        expect_exact_window(&models[i], "after draw(&board)");
        expect_unchanged(result, 0);
    }
}

Test(step4, cases_are_apart, .description = "there is one pixel between cases") {
    run_natively(1);
    const Model model = patchwork();
    open_board_window();
    for (int place = 0; place < CASES; place++) {
        call_void("drawCase", board_arg(&model), INT(ROW(place)), INT(COL(place)));
    }
    expect_gaps(&model, "after drawCase on each case");
}

static void run_main_to_first_click(void) {
    if (begin_main() == WAITS_FOR_INPUT) {
        fail("the program waits for keyboard input before any click");
    }
    if (picture_width(window()) == 0) {
        fail("the program opened no window before it waited for a click, or ended");
    }
}

Test(step5, window_size, .description = "main opens a window that fits the board and its border") {
    run_natively(1);
    run_main_to_first_click();
    if (picture_width(window()) != SIDE || picture_height(window()) != SIDE) {
        hint("There is a border on both sides.");
        fail("the window is %d by %d pixels, expected %d by %d", picture_width(window()),
             picture_height(window()), SIDE, SIDE);
    }
}

Test(step5, fresh_board, .description = "main shows a fresh board") {
    run_main_to_first_click();
    const Model expected = fresh_model_like_window();
    hint("Open the window first, then fill the board, then draw it.");
    expect_window(&expected, LOOK_AT_BOTH, "when main first waits for a click, or ends");
}
