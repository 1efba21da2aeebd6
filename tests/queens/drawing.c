/* Steps 3 to 5: a fresh board, on screen. */
#include "drawing.h"

#include "looking.h"

enum { TONES = 23, MAX_PAUSES = 3 };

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

/* A pattern that is right but for a last row and column, stripes, or at least both colours. */
static double share_of_pattern(const Model *model) {
    int across = 0;
    int down = 0;
    for (int place = 0; place < CASES; place++) {
        const int colour = model->colours[place];
        const int other = colour ^ WHITE;
        across += is_plain(colour) && COL(place) > 0 && model->colours[place - 1] == other;
        down += is_plain(colour) && ROW(place) > 0 && model->colours[place - N] == other;
    }
    const int most = (N - 1) * (N - 2);
    return MIN(across, down) >= most   ? 0.6
           : MAX(across, down) >= most ? 0.5
           : across + down >= N - 1    ? 0.25
                                       : 0;
}

static void expect_alternating(Result result) {
    const Model actual = board_after(result);
    const Model expected = fresh_model(actual.colours[0] != BLACK);
    const bool has_stripes = memcmp(actual.colours, actual.colours + N, N * sizeof(int)) == 0;
    hint(has_stripes && actual.colours[0] == (actual.colours[1] ^ WHITE)
             ? "You get stripes: each row must start with the other colour than the row above."
             : "Neighbours differ along the rows and down the columns, and every case is set.");
    expect_board(result, &expected, share_of_pattern(&actual));
}

Test(step3, colours_alternate, .description = "black and white alternate over the whole board") {
    Model used = patchwork();
    used.colours[0] = used.colours[1] = tone_of(1);
    expect_alternating(call_void("init", board_arg(&used)));
    expect_alternating(call_void("init", unset_board_arg()));
}

static Shape area_of_case(int row, int col) {
    const Model model = patchwork();
    open_board_window();
    call_void("drawCase", board_arg(&model), INT(row), INT(col));
    return drawn_area();
}

/* Between the two cases that are measured, the row grows by 4 and the column falls by 3. */
enum { FIRST = 2 * N + 5, SECOND = 6 * N + 2 };

static bool moves_by(Shape first, Shape second, int across, int down) {
    return ABS(second.x - first.x - across * ZOOM) <= N &&
           ABS(second.y - first.y - down * ZOOM) <= N;
}

static void measure_axes(void *are_swapped) {
    run_natively(1);
    const Shape first = area_of_case(ROW(FIRST), COL(FIRST));
    *(bool *)are_swapped = moves_by(first, area_of_case(ROW(SECOND), COL(SECOND)), 4, -3);
}

bool drawing_swaps_axes(void) {
    bool are_swapped = false;
    try_part(measure_axes, &are_swapped);
    return are_swapped;
}

/* What a faulty drawCase keeps. Its place, colour and size each count; the hint is on the first of
 * them that is wrong. */
static double share_of_case(void) {
    const Model model = patchwork();
    const Shape first = area_of_case(ROW(FIRST), COL(FIRST));
    const Shape second = area_of_case(ROW(SECOND), COL(SECOND));
    if (first.width == 0 || (first.x == second.x && first.y == second.y)) {
        return 0;
    }
    const bool is_placed =
        ABS(first.x - edge_of(COL(FIRST))) <= 2 && ABS(first.y - edge_of(ROW(FIRST))) <= 2;
    const double place = moves_by(first, second, -3, 4) ? (is_placed ? 1 : 0.55) : 0.35;
    const double colour = (int)first.colour == model.colours[FIRST] ? 1 : 0.3;
    const double size = ABS(first.width - ZOOM) <= 2 && ABS(first.height - ZOOM) <= 2 ? 1 : 0.55;
    hint(moves_by(first, second, 4, -3)
             ? "Your row and column are exchanged: x grows with the column, and y with the row."
         : place < 0.5 ? "From one case to the next, x or y must grow by z."
         : place < 1
             ? "Every case is shifted by the same amount: the first starts after the border."
         : colour < 1 ? "The place is right, but the colour is not that of cases[row][col]."
         : size < 1   ? "The place and the colour are right: look at the width and the height."
                      : "x grows with the column and y with the row; cases is indexed [row][col].");
    return MIN(0.7, place * colour * size);
}

Test(step4, one_case, .description = "drawCase draws that case in its colour, and no other") {
    const Model model = patchwork();
    const double share = share_of_case();
    Model expected = {0};
    for (int place = 0; place < CASES; place++) {
        expected.colours[place] = GREY;
    }
    open_board_window();
    for (int i = 0; i < CASES; i++) {
        const int place = (FIRST + 27 * i) % CASES; /* Visits every case, in a scattered order. */
        const Result result =
            call_void("drawCase", board_arg(&model), INT(ROW(place)), INT(COL(place)));
        expected.colours[place] = model.colours[place];
        const char *moment = g_strconcat("after ", show_call(result), NULL);
        if (i == 0 || i == CASES - 1) {
            expect_exact_window(&expected, moment, share);
        } else if (i < N) {
            expect_window(&expected, LOOK_AT_COLOURS, moment, share);
        }
        expect_unchanged(result, 0);
    }
}

static void note_case(const int *call, int size, GArray *reply G_GNUC_UNUSED, void *data) {
    if (size != 2 || call[0] < 0 || call[0] >= N || call[1] < 0 || call[1] >= N) {
        fail("draw called drawCase off the board");
    }
    ((bool *)data)[call[0] * N + call[1]] = true;
}

/* Fails unless draw leaves all the work to drawCase. */
static void spy_on_draw(void *asked) {
    const Model model = patchwork();
    run_natively(1);
    use_fixture("case_spy");
    listen_to_fixtures(note_case, asked);
    open_board_window();
    call_void("draw", board_arg(&model));
    if (memchr(asked, false, CASES) != NULL || drawn_area().width > 0) {
        fail("draw does not only call drawCase on each case");
    }
}

static void draw_model(const Model *model) {
    open_board_window();
    expect_unchanged(call_void("draw", board_arg(model)), 0);
}

/* A draw that relies on a faulty drawCase is not at fault itself. */
Test(step4, whole_board, .description = "draw draws every case in its colour") {
    const Model models[] = {patchwork(), fresh_model(false)};
    for (size_t i = 0; i < G_N_ELEMENTS(models); i++) {
        draw_model(&models[i]);
        if (!window_is_exactly(&models[i])) {
            bool asked[CASES] = {false};
            if (try_part(spy_on_draw, asked) == NULL) {
                return;
            }
            draw_model(&models[i]);
            const Shape area = drawn_area();
            expect_exact_window(&models[i], "after draw(&board)",
                                MIN(area.width, area.height) > SIDE / 2 ? 0.5 : 0);
        }
    }
}

static Turn pass_prompts(Turn turn) {
    for (int pause = 0; pause < MAX_PAUSES && turn == WAITS_FOR_INPUT; pause++) {
        turn = type_text("\n");
    }
    return turn;
}

static Turn run_main_to_first_click(void) {
    const Turn turn = pass_prompts(begin_main());
    if (picture_width(window()) == 0) {
        fail("the program opened no window before it waited for a click, or ended");
    }
    return turn;
}

Test(step5, window_size, .description = "main opens a window that fits the board and its border") {
    run_natively(1);
    run_main_to_first_click();
    if (picture_width(window()) != SIDE || picture_height(window()) != SIDE) {
        fail_partly(MIN(picture_width(window()), picture_height(window())) >= N * ZOOM ? 0.5 : 0,
                    "the window is %d by %d pixels, expected %d by %d", picture_width(window()),
                    picture_height(window()), SIDE, SIDE);
    }
}

/* The cases that a small window cuts off are the other test's concern. */
static Model fresh_board_in_window(void) {
    const Model seen = read_window();
    Model expected = fresh_model_like_window();
    for (int place = 1; place < CASES; place++) {
        if (edge_of(COL(place) + 1) > picture_width(window()) ||
            edge_of(ROW(place) + 1) > picture_height(window())) {
            expected.colours[place] = seen.colours[place];
        }
    }
    return expected;
}

static void show_board_after_a_click(void *unused G_GNUC_UNUSED) {
    run_natively(1);
    if (run_main_to_first_click() == WAITS_FOR_CLICK) {
        pass_prompts(click_at(BORDER / 2, BORDER / 2));
    }
    const Model expected = fresh_board_in_window();
    if (!window_shows(&expected, LOOK_AT_BOTH)) {
        fail("no fresh board follows the first click");
    }
}

Test(step5, fresh_board, .description = "main shows a fresh board") {
    run_main_to_first_click();
    const Model expected = fresh_board_in_window();
    if (!window_shows(&expected, LOOK_AT_BOTH)) {
        const bool is_only_late = try_part(show_board_after_a_click, NULL) == NULL;
        run_main_to_first_click();
        expect_window(&expected, LOOK_AT_BOTH, "when main first waits for a click, or ends",
                      is_only_late ? 0.8 : 0);
    }
}
