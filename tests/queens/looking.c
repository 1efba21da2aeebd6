#include "looking.h"

/* In pixels from a case's edge: where its colour is read, and where its disk is looked for. */
enum { INSET = 4, DISK_INSET = 14 };

/* The lines that are searched include the middle one, and cross any disk of radius 2. */
enum { LINE_STEP = 4 };

void open_board_window(void) {
    call_void("openWindow", INT(SIDE), INT(SIDE), STRING("Queens"));
}

static int pixel_in(int place, int x, int y) {
    return (int)picture_pixel(window(), edge_of(COL(place)) + x, edge_of(ROW(place)) + y);
}

/* A colour that at least two corners share, or else the first corner's. */
static int colour_of(int place) {
    const int far = ZOOM - 1 - INSET;
    const int corners[] = {pixel_in(place, INSET, INSET), pixel_in(place, far, INSET),
                           pixel_in(place, INSET, far), pixel_in(place, far, far)};
    const bool first_is_shared =
        corners[0] == corners[1] || corners[0] == corners[2] || corners[0] == corners[3];
    return first_is_shared || (corners[1] != corners[2] && corners[1] != corners[3]) ? corners[0]
                                                                                     : corners[1];
}

/* How many pixels inside a case have this colour, on every few lines. */
static int count_inside(int place, int colour) {
    int count = 0;
    for (int y = DISK_INSET; y < ZOOM - DISK_INSET; y += LINE_STEP) {
        for (int x = DISK_INSET, run; x < ZOOM - DISK_INSET; x += run) {
            const int here = pixel_in(place, x, y);
            run = picture_run(window(), edge_of(COL(place)) + x, edge_of(ROW(place)) + y, here);
            run = CLAMP(run, 1, ZOOM - DISK_INSET - x);
            count += here == colour ? run : 0;
        }
    }
    return count;
}

/* A disk may be tiny, off centre or ornamented, but a single pixel is not one. */
static bool has_disk(int place) {
    return count_inside(place, BLACK) > 1;
}

bool has_mark(int place) {
    const int side = ZOOM - 2 * DISK_INSET;
    return count_inside(place, colour_of(place)) < side * side / LINE_STEP - 1;
}

bool is_painted(int colour) {
    return !is_plain(colour) && colour != GREY && colour != (int)NO_PIXEL;
}

static Model read_cases(Look look) {
    Model seen;
    for (int place = 0; place < CASES; place++) {
        seen.colours[place] = colour_of(place);
        seen.queens[place] =
            (look & LOOK_AT_QUEENS) && seen.colours[place] != BLACK && has_disk(place);
    }
    return seen;
}

Model read_window(void) {
    return read_cases(LOOK_AT_BOTH);
}

int disk_count(const Model *seen) {
    int count = 0;
    for (int place = 0; place < CASES; place++) {
        count += seen->queens[place];
    }
    return count;
}

Model fresh_model_like_window(void) {
    const Model white_first = fresh_model(true);
    int votes = 0;
    for (int place = 0; place < CASES; place++) {
        const int colour = colour_of(place);
        votes += !is_plain(colour) ? 0 : colour == white_first.colours[place] ? 1 : -1;
    }
    return fresh_model(votes >= 0);
}

void match_arrangement(Model *model) {
    const Model fresh = fresh_model_like_window();
    for (int place = 0; place < CASES; place++) {
        if (is_plain(model->colours[place])) {
            model->colours[place] = fresh.colours[place];
        }
    }
}

/* -1 if there is none. On a black case a disk cannot be seen, so that is a matter of colours. */
static int first_wrong_case(const Model *seen, const Model *expected, Look look) {
    for (int place = 0; place < CASES; place++) {
        if (((look & LOOK_AT_COLOURS) && seen->colours[place] != expected->colours[place]) ||
            ((look & LOOK_AT_QUEENS) && seen->colours[place] != BLACK &&
             seen->queens[place] != expected->queens[place])) {
            return place;
        }
    }
    return -1;
}

bool window_shows(const Model *expected, Look look) {
    const Model seen = read_cases(look);
    return first_wrong_case(&seen, expected, look) < 0;
}

static void attach_views(const Model *expected) {
    g_autoptr(Picture) picture = picture_new();
    picture_draw(picture, (Shape){SHAPE_WINDOW, 0, 0, SIDE, SIDE, GREY});
    for (int place = 0; place < CASES; place++) {
        Shape shape = {SHAPE_RECTANGLE, edge_of(COL(place)),     edge_of(ROW(place)), ZOOM - 1,
                       ZOOM - 1,        expected->colours[place]};
        picture_draw(picture, shape);
        if (expected->queens[place]) {
            picture_draw(picture, (Shape){SHAPE_DISK, shape.x + ZOOM / 2, shape.y + ZOOM / 2,
                                          ZOOM / 3, 0, BLACK});
        }
    }
    attach_pictures(picture);
    const Model seen = read_window();
    attach_grids(show_grids(&seen, expected));
}

void expect_window(const Model *expected, Look look, const char *moment, double share) {
    const Model seen = read_cases(look);
    const int place = first_wrong_case(&seen, expected, look);
    if (place < 0) {
        return;
    }
    attach_views(expected);
    const char *subject =
        g_strdup_printf("%s, the case at row %d, column %d", moment, ROW(place), COL(place));
    if ((look & LOOK_AT_COLOURS) && seen.colours[place] != expected->colours[place]) {
        fail_partly(share, "%s is %s, expected %s", subject, show_colour(seen.colours[place]),
                    show_colour(expected->colours[place]));
    }
    fail_partly(share, "%s %s", subject,
                expected->queens[place] ? "has no black disk, but a queen stands there"
                                        : "has a black disk, but no queen stands there");
}

/* Whether a square of pixels in a case is all one colour; if not, (x, y) is the first that is not.
 */
static bool is_filled(int place, int start, int size, int colour, int *x, int *y) {
    for (*y = start; *y < start + size; ++*y) {
        *x = start +
             picture_run(window(), edge_of(COL(place)) + start, edge_of(ROW(place)) + *y, colour);
        if (*x < start + size) {
            return false;
        }
    }
    return true;
}

static bool is_drawn_exactly(int place, int colour, int *x, int *y) {
    if (colour == GREY) {
        return is_filled(place, 1, ZOOM - 2, colour, x, y);
    }
    return is_filled(place, 0, ZOOM - 1, colour, x, y) ||
           is_filled(place, 1, ZOOM - 1, colour, x, y);
}

/* The gap may be on either side, and have any colour but the case's. Lines in black or white are
 * given the benefit of the doubt, since other cases show a missing gap. */
static bool has_gap(int place, int colour) {
    const int middle = ZOOM / 2;
    const int last = ZOOM - 1;
    return colour == GREY || is_plain(colour) ||
           (pixel_in(place, 0, middle) != colour && pixel_in(place, middle, 0) != colour) ||
           (pixel_in(place, last, middle) != colour && pixel_in(place, middle, last) != colour);
}

static bool is_case_exact(int place, int colour) {
    return is_drawn_exactly(place, colour, &(int){0}, &(int){0}) && has_gap(place, colour);
}

bool window_is_exactly(const Model *expected) {
    for (int place = 0; place < CASES; place++) {
        if (!is_case_exact(place, expected->colours[place])) {
            return false;
        }
    }
    return true;
}

void expect_exact_window(const Model *expected, const char *moment, double share) {
    expect_window(expected, LOOK_AT_COLOURS, moment, share);
    for (int place = 0; place < CASES; place++) {
        const int colour = expected->colours[place];
        if (is_case_exact(place, colour)) {
            continue;
        }
        attach_views(expected);
        int x = 0;
        int y = 0;
        if (is_drawn_exactly(place, colour, &x, &y)) {
            fail_partly(share,
                        "%s, the case at row %d, column %d touches its neighbour, expected a gap "
                        "of one pixel",
                        moment, ROW(place), COL(place));
        }
        fail_partly(share,
                    "%s, the pixel (%d, %d), in the case at row %d, column %d, is %s, expected %s",
                    moment, edge_of(COL(place)) + x, edge_of(ROW(place)) + y, ROW(place),
                    COL(place), show_colour(pixel_in(place, x, y)), show_colour(colour));
    }
}

Shape drawn_area(void) {
    int left = SIDE;
    int right = 0;
    int top = SIDE;
    int bottom = 0;
    for (int y = 0; y < SIDE; y++) {
        for (int x = picture_run(window(), 0, y, GREY); x < SIDE;
             x += picture_run(window(), x, y, GREY)) {
            left = MIN(left, x);
            x += MAX(1, picture_run(window(), x, y, picture_pixel(window(), x, y)));
            right = MAX(right, x);
            top = MIN(top, y);
            bottom = y + 1;
        }
    }
    return (Shape){SHAPE_RECTANGLE,
                   left,
                   top,
                   MAX(right - left, 0),
                   MAX(bottom - top, 0),
                   picture_pixel(window(), (left + right) / 2, (top + bottom) / 2)};
}
