/* Step 11. Each test looks at one aspect, so that a fault in another does not cost it too. */
#include "model.h"

enum { DIRECTIONS = 9, NO_DIRECTION = 4 };
#define DX(direction) ((direction) % 3 - 1)
#define DY(direction) ((direction) / 3 - 1)

/* Right, down and between the two: these need no lower bound, which is often forgotten. */
static const int forwards[] = {5, 7, 8};
static const int backwards[] = {3, 1, 0, 2, 6};

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static bool is_on_ray(int start, int direction, int place) {
    return place != start && threatens(start, place) &&
           sign(COL(place) - COL(start)) == DX(direction) &&
           sign(ROW(place) - ROW(start)) == DY(direction);
}

static Result paint_line(const Model *before, int start, int direction) {
    return call_void("forbidLine", board_arg(before), INT(ROW(start)), INT(COL(start)),
                     INT(DX(direction)), INT(DY(direction)));
}

static bool are_equal(const Model *a, const Model *b) {
    return memcmp(a->colours, b->colours, sizeof a->colours) == 0;
}

/* Where both boards are painted, the expected one takes the colour that the student used. */
static void forgive_colours(Model *expected, const Model *actual) {
    for (int place = 0; place < CASES; place++) {
        if (!is_plain(expected->colours[place]) && !is_plain(actual->colours[place])) {
            expected->colours[place] = actual->colours[place];
        }
    }
}

/* ---- forbidLine ---- */

/* The line on a fresh board, in whatever colours, and with or without its start. */
static Model line_like(const Model *actual, int start, int direction, const int *palette) {
    Model expected = fresh_model(true);
    for (int place = 0; place < CASES; place++) {
        if (is_on_ray(start, direction, place) ||
            (place == start && !is_plain(actual->colours[start]))) {
            expected.colours[place] = palette[COL(start)];
        }
    }
    forgive_colours(&expected, actual);
    return expected;
}

/* Half is kept by a line of some length that goes the wrong way, or stops short. */
static void check_reach(const int *directions, size_t count) {
    static const int starts[] = {3 * N + 4, 2 * N + 5, 0,         N - 1,     CASES - N, CASES - 1,
                                 3,         4 * N,     6 * N + 1, 5 * N + 7, 7 * N + 2, N + 6};
    const int *palette = read_palette();
    const Model fresh = fresh_model(true);
    const Model first = board_after(paint_line(&fresh, starts[0], directions[0]));
    const int length = CASES - plain_count(&first);
    for (size_t i = 0; i < G_N_ELEMENTS(starts) * count; i++) {
        const int start = starts[i / count];
        const Result result = paint_line(&fresh, start, directions[i % count]);
        const Model actual = board_after(result);
        const Model expected = line_like(&actual, start, directions[i % count], palette);
        expect_board(result, &expected, length >= 2 && length <= N ? 0.5 : 0);
    }
}

Test(step11, line_goes_forwards, .description = "forbidLine paints to the right and bottom edges") {
    run_natively(1);
    check_reach(forwards, G_N_ELEMENTS(forwards));
}

/* The line as the student paints it on a fresh board, which must be more than its start. */
static Result own_line(int start, int direction) {
    const Model fresh = fresh_model(true);
    const Result result = paint_line(&fresh, start, direction);
    Model actual = board_after(result);
    actual.colours[start] = fresh.colours[start];
    if (are_equal(&actual, &fresh)) {
        hint("Paint in b->cases: showing the board is the job of draw.");
        fail("%s painted no case of the board beyond its start", show_call(result));
    }
    return result;
}

Test(step11, line_keeps_its_colour,
     .description = "forbidLine paints in the starting column's colour") {
    run_natively(1);
    const int *palette = read_palette();
    hint("Choose the colour before col starts to move.");
    for (size_t i = 0; i < (N - 3) * G_N_ELEMENTS(forwards); i++) {
        const int start = N + (int)(i / G_N_ELEMENTS(forwards));
        const Result result = own_line(start, forwards[i % G_N_ELEMENTS(forwards)]);
        Model expected = board_after(result);
        for (int place = 0; place < CASES; place++) {
            if (!is_plain(expected.colours[place])) {
                expected.colours[place] = palette[COL(start)];
            }
        }
        expect_board(result, &expected, 0);
    }
}

/* Overwriting the painted cases, or stopping at the first, is half of the rule. */
Test(step11, line_passes_painted_cases,
     .description = "forbidLine goes past painted cases and leaves them alone") {
    enum { START = N + 1, OBSTACLE = 3 };
    run_natively(1);
    const int *palette = read_palette();
    Model before = fresh_model(true);
    for (int line = 0; line < N; line++) {
        before.colours[OBSTACLE * N + line] = before.colours[line * N + OBSTACLE] = palette[N - 1];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(forwards); i++) {
        Model expected = board_after(own_line(START, forwards[i]));
        for (int place = 0; place < CASES; place++) {
            if (!is_plain(before.colours[place])) {
                expected.colours[place] = before.colours[place];
            }
        }
        hint("A painted case keeps its colour, but does not stop the line.");
        expect_board(paint_line(&before, START, forwards[i]), &expected, 0.5);
    }
}

Test(step11, line_goes_backwards, .description = "forbidLine paints to the left and top edges") {
    check_reach(backwards, G_N_ELEMENTS(backwards));
}

/* ---- forbid, with a spy in the place of forbidLine ---- */

static void note_direction(const int *call, int size, GArray *reply G_GNUC_UNUSED, void *data) {
    bool *used = data;
    if (size == 4 && call[2] >= -1 && call[2] <= 1 && call[3] >= -1 && call[3] <= 1) {
        used[call[2] + 1 + 3 * (call[3] + 1)] = true;
    }
}

Test(step11, forbid_uses_forbidLine,
     .description = "forbid calls forbidLine for each of the eight directions") {
    bool used[DIRECTIONS] = {false};
    run_natively(1);
    use_fixture("line_spy");
    listen_to_fixtures(note_direction, used);
    const Model fresh = fresh_model(true);
    const Result result = call_void("forbid", board_arg(&fresh), INT(3), INT(4));
    int count = 0;
    int missed = -1;
    for (int direction = DIRECTIONS - 1; direction >= 0; direction--) {
        if (direction != NO_DIRECTION) {
            count += used[direction];
            missed = used[direction] ? missed : direction;
        }
    }
    if (missed >= 0) {
        fail_partly(count / (DIRECTIONS - 1.0),
                    "%s never called forbidLine with dx = %d and dy = %d", show_call(result),
                    DX(missed), DY(missed));
    }
}

/* ---- The two together ---- */

static Result place_queen(Model *model, int queen, const int *palette) {
    const Result result = call_void("forbid", board_arg(model), INT(ROW(queen)), INT(COL(queen)));
    add_queen(model, queen, palette);
    return result;
}

Test(step11, queen_on_each_case,
     .description = "forbid paints what a queen threatens, from each of the 64 cases") {
    const int *palette = read_palette();
    for (int i = 0; i < CASES; i++) {
        const int queen = (2 * N + 5 + i) % CASES;
        Model model = fresh_model(i % 3 == 0);
        const Result result = place_queen(&model, queen, palette);
        const Model actual = board_after(result);
        hint(is_plain(actual.colours[queen]) ? "The queen's own case is painted too."
                                             : "A queen threatens in eight directions.");
        forgive_colours(&model, &actual);
        expect_board(result, &model, CASES - plain_count(&actual) >= N ? 0.4 : 0);
    }
}

Test(step11, several_queens,
     .description = "each queen paints the cases that are still free, in her column's colour") {
    run_natively(1);
    const int *palette = read_palette();
    GRand *random = g_rand_new_with_seed(11);
    hint("A painted case keeps its colour, but does not stop a line.");
    for (int game = 0; game < 30; game++) {
        Model model = fresh_model(game % 2 == 0);
        while (plain_count(&model) > 0) {
            expect_board(place_queen(&model, random_free_case(&model, random), palette), &model, 0);
        }
    }
}
