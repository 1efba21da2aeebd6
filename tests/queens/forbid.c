/* Step 11. */
#include "model.h"

enum { DIRECTIONS = 9, NO_DIRECTION = 4 };
#define DX(direction) ((direction) % 3 - 1)
#define DY(direction) ((direction) / 3 - 1)

static int sign(int value) {
    return (value > 0) - (value < 0);
}

static bool is_on_ray(int start, int direction, int place) {
    return threatens(start, place) && sign(COL(place) - COL(start)) == DX(direction) &&
           sign(ROW(place) - ROW(start)) == DY(direction);
}

static void check_line(const Model *before, int start, int direction, const int *palette) {
    const Result result = call_void("forbidLine", board_arg(before), INT(ROW(start)),
                                    INT(COL(start)), INT(DX(direction)), INT(DY(direction)));
    const bool paints_start = board_after(result).colours[start] == palette[COL(start)];
    Model expected = *before;
    for (int place = 0; place < CASES; place++) {
        if (place == start
                ? paints_start
                : is_on_ray(start, direction, place) && is_plain(before->colours[place])) {
            expected.colours[place] = palette[COL(start)];
        }
    }
    expect_board(result, &expected);
}

static void check_all_lines(const Model *before, int start, const int *palette) {
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (direction != NO_DIRECTION) {
            check_line(before, start, direction, palette);
        }
    }
}

Test(step11, line_in_each_direction,
     .description = "forbidLine paints to the edge, in each direction") {
    const int starts[] = {2 * N + 5, 0,         N - 1,     CASES - N, CASES - 1, 3,
                          4 * N,     6 * N + 1, 5 * N + 7, 7 * N + 2, 3 * N + 4, N + 6};
    const int *palette = read_palette();
    const Model fresh = fresh_model(true);
    hint("dx moves the column and dy the row. The colour is that of the starting column, all the "
         "way.");
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        check_all_lines(&fresh, starts[i], palette);
    }
}

Test(step11, line_passes_painted_cases,
     .description = "forbidLine goes past painted cases and leaves them alone") {
    run_natively(1);
    const int *palette = read_palette();
    Model model = fresh_model(false);
    add_queen(&model, 3 * N + 2, palette);
    add_queen(&model, 5 * N + 6, palette);
    hint("A painted case keeps its colour, but does not stop the line.");
    for (int start = 0; start < CASES; start++) {
        if (is_plain(model.colours[start])) {
            check_all_lines(&model, start, palette);
        }
    }
}

static void check_forbid(Model *model, int queen, const int *palette) {
    const Result result = call_void("forbid", board_arg(model), INT(ROW(queen)), INT(COL(queen)));
    add_queen(model, queen, palette);
    if (is_plain(board_after(result).colours[queen])) {
        hint("The queen's own case is painted too.");
    }
    expect_board(result, model);
}

Test(step11, queen_on_each_case,
     .description = "forbid paints what a queen threatens, from each of the 64 cases") {
    const int *palette = read_palette();
    hint("There are eight directions, and the colour is that of the queen's column.");
    for (int i = 0; i < CASES; i++) {
        Model model = fresh_model(i % 3 == 0);
        check_forbid(&model, (2 * N + 5 + i) % CASES, palette);
    }
}

Test(step11, several_queens, .description = "a later queen paints only cases that are still free") {
    run_natively(1);
    const int *palette = read_palette();
    GRand *random = g_rand_new_with_seed(11);
    hint("A painted case keeps its colour, but does not stop a line.");
    for (int game = 0; game < 30; game++) {
        Model model = fresh_model(game % 2 == 0);
        while (plain_count(&model) > 0) {
            check_forbid(&model, random_free_case(&model, random), palette);
        }
    }
}

static void note_direction(const int *call, int size, GArray *reply G_GNUC_UNUSED, void *data) {
    bool *used = data;
    if (size == 4 && call[2] >= -1 && call[2] <= 1 && call[3] >= -1 && call[3] <= 1) {
        used[call[2] + 1 + 3 * (call[3] + 1)] = true;
    }
}

Test(step11, forbid_uses_forbidLine,
     .description = "forbid calls forbidLine for each of the eight directions") {
    static bool used[DIRECTIONS];
    run_natively(1);
    use_fixture("line_spy");
    listen_to_fixtures(note_direction, used);
    const Model fresh = fresh_model(true);
    const Result result = call_void("forbid", board_arg(&fresh), INT(3), INT(4));
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (direction != NO_DIRECTION && !used[direction]) {
            fail("%s never called forbidLine with dx = %d and dy = %d", show_call(result),
                 DX(direction), DY(direction));
        }
    }
}
