#include "model.h"

int edge_of(int line) {
    return BORDER + line * ZOOM;
}

Model fresh_model(bool white_first) {
    static const char two_rows[] = "wbwbwbwbbwbwbwbw";
    Model model = {0};
    for (int place = 0; place < CASES; place++) {
        model.colours[place] = (two_rows[place % (2 * N)] == 'w') == white_first ? WHITE : BLACK;
    }
    return model;
}

bool is_plain(int colour) {
    return colour == WHITE || colour == BLACK;
}

int plain_count(const Model *model) {
    int count = 0;
    for (int place = 0; place < CASES; place++) {
        count += is_plain(model->colours[place]);
    }
    return count;
}

bool threatens(int queen, int place) {
    const int down = ROW(place) - ROW(queen);
    const int across = COL(place) - COL(queen);
    return down * across * (down * down - across * across) == 0;
}

void add_queen(Model *model, int queen, const int *palette) {
    model->queens[queen] = true;
    for (int place = 0; place < CASES; place++) {
        if (threatens(queen, place) && is_plain(model->colours[place])) {
            model->colours[place] = palette[COL(queen)];
        }
    }
}

int random_free_case(const Model *model, GRand *random) {
    int place;
    do {
        place = g_rand_int_range(random, 0, CASES);
    } while (!is_plain(model->colours[place]));
    return place;
}

bool is_peaceful(const int *columns) {
    for (int later = 1; later < N; later++) {
        for (int earlier = 0; earlier < later; earlier++) {
            if (threatens(earlier * N + columns[earlier], later * N + columns[later])) {
                return false;
            }
        }
    }
    return true;
}

/* The next in dictionary order: the last rise takes the smallest larger value, and the rest is
 * sorted. */
static void advance(guint8 *values) {
    int rise = N - 2;
    while (values[rise] > values[rise + 1]) {
        rise--;
    }
    guint8 tail[N];
    const int length = N - 1 - rise;
    for (int i = 0; i < length; i++) {
        tail[i] = values[N - 1 - i];
    }
    int larger = 0;
    while (larger < length - 1 && tail[larger] < values[rise]) {
        larger++;
    }
    const guint8 raised = tail[larger];
    tail[larger] = values[rise];
    values[rise] = raised;
    memcpy(values + rise + 1, tail, length);
}

void permutation_at(int rank, int *columns) {
    static guint8 listed[PERMUTATIONS][N];
    static int count;
    for (; count <= rank; count++) {
        memcpy(listed[count],
               count > 0 ? listed[count - 1] : (const guint8[]){0, 1, 2, 3, 4, 5, 6, 7}, N);
        if (count > 0) {
            advance(listed[count]);
        }
    }
    for (int i = 0; i < N; i++) {
        columns[i] = listed[rank][i];
    }
}

int rank_of(const int *columns) {
    int rank = 0;
    for (int i = 0; i < N; i++) {
        int digit = columns[i];
        for (int j = 0; j < i; j++) {
            if (columns[j] == columns[i]) {
                return -1;
            }
            digit -= columns[j] < columns[i];
        }
        if (columns[i] < 0 || columns[i] >= N) {
            return -1;
        }
        rank = rank * (N - i) + digit;
    }
    return rank;
}

const int *read_palette(void) {
    const int *palette = read_ints("colors", N);
    for (int col = 0; col < N; col++) {
        if (is_plain(palette[col])) {
            fail("this cannot be tested until colors has %d colours that are neither black nor "
                 "white",
                 N);
        }
    }
    return palette;
}

Arg board_arg(const Model *model) {
    return labelled(pointer_to_struct(ints(model->colours, CASES), "layout_of_Board"), "&board");
}

Arg unset_board_arg(void) {
    return pointer_to_struct(unset_ints(CASES, "&board"), "layout_of_Board");
}

Arg tab_arg(const int *values) {
    return struct_value(ints(values, N), "layout_of_tab");
}

Model board_after(Result result) {
    Model model = {0};
    memcpy(model.colours, ints_after(result, 0), sizeof model.colours);
    return model;
}

const char *show_colour(int colour) {
    switch (colour) {
    case WHITE:
        return "white";
    case BLACK:
        return "black";
    case GREY:
        return "the background's grey";
    case (int)NO_PIXEL:
        return "outside the window";
    default:
        return g_strdup_printf("0x%06X", colour);
    }
}

/* Colours get letters as they are met. */
static char letter_for(int colour, GArray *met) {
    if (is_plain(colour) || colour == GREY || colour == (int)NO_PIXEL) {
        return colour == WHITE ? '.' : colour == BLACK ? '#' : '_';
    }
    guint index = 0;
    while (index < met->len && g_array_index(met, int, index) != colour) {
        index++;
    }
    if (index == met->len) {
        g_array_append_val(met, colour);
    }
    return index < 26 ? (char)('a' + index) : '?';
}

static void append_row(GString *text, int row, const Model *model, const Model *other,
                       GArray *met) {
    g_string_append_printf(text, "%d ", row);
    for (int place = row * N; place < (row + 1) * N; place++) {
        const char letter = letter_for(model->colours[place], met);
        const bool differs = model->colours[place] != other->colours[place] ||
                             model->queens[place] != other->queens[place];
        g_string_append_printf(text, " %c%c", model->queens[place] ? 'Q' : letter,
                               differs ? '!' : ' ');
    }
}

const char *show_grids(const Model *actual, const Model *expected) {
    g_autoptr(GArray) met = g_array_new(FALSE, FALSE, sizeof(int));
    GString *text = g_string_new("   yours                        expected\n"
                                 "   0  1  2  3  4  5  6  7       0  1  2  3  4  5  6  7\n");
    for (int row = 0; row < N; row++) {
        append_row(text, row, actual, expected, met);
        g_string_append(text, "   ");
        append_row(text, row, expected, expected, met);
        g_string_append_c(text, '\n');
    }
    g_string_append(text,
                    ". white  # black  a b c other colours  _ not drawn  Q queen  ! differs\n");
    return g_string_free(text, FALSE);
}

void expect_board(Result result, const Model *expected, double share) {
    Model actual = board_after(result);
    memcpy(actual.queens, expected->queens, sizeof actual.queens);
    for (int place = 0; place < CASES; place++) {
        if (actual.colours[place] != expected->colours[place]) {
            attach_grids(show_grids(&actual, expected));
            fail_partly(share, "after %s, the case at row %d, column %d is %s, expected %s",
                        show_call(result), ROW(place), COL(place),
                        show_colour(actual.colours[place]), show_colour(expected->colours[place]));
        }
    }
}
