#include "student/compare/compare.h"

#include "base/picture.h"

enum { MOST_FRAMES = 40, SKETCH_COLUMNS = 36, SKETCH_ROWS = 18, WHITE = 0xFFFFFF };
#define MOST_PIXELS_PAINTED ((guint64)1 << 30)

typedef struct {
    const Shape *shapes;
    gsize count;
    gsize next;
    bool has_ended;
    Picture *picture;
} Film;

static Film film_of(GBytes *drawing) {
    return (Film){.shapes = g_bytes_get_data(drawing, NULL),
                  .count = g_bytes_get_size(drawing) / sizeof(Shape),
                  .picture = picture_new()};
}

/* Draws up to the next click. A program that has ended keeps its last picture. */
static void advance(Film *film) {
    while (film->next < film->count && picture_cost(film->picture) < MOST_PIXELS_PAINTED) {
        const Shape shape = film->shapes[film->next++];
        if (shape.kind == SHAPE_PAUSE) {
            return;
        }
        picture_draw(film->picture, shape);
    }
    film->has_ended = true;
}

/* NULL if they are the same. */
static char *describe_difference(Picture *yours, Picture *model) {
    const int width = picture_width(model);
    const int height = picture_height(model);
    if (picture_width(yours) != width || picture_height(yours) != height) {
        return picture_width(yours) == 0
                   ? g_strdup("you have opened no window")
                   : g_strdup_printf("your window is %d by %d, the model's %d by %d",
                                     picture_width(yours), picture_height(yours), width, height);
    }
    int count = 0;
    int first = 0;
    for (int i = width * height - 1; i >= 0; i--) {
        if (picture_pixel(yours, i % width, i / width) !=
            picture_pixel(model, i % width, i / width)) {
            count++;
            first = i;
        }
    }
    return count == 0 ? NULL
                      : g_strdup_printf("%d%% of the pixels differ, from x = %d, y = %d",
                                        (int)MAX(1, 100LL * count / ((gint64)width * height)),
                                        first % width, first / width);
}

/* Colours other than black and white get letters as they are met. */
static char letter_of(uint32_t colour, GPtrArray *met) {
    if (colour == NO_PIXEL || colour == WHITE || colour == 0) {
        return (char)(colour == NO_PIXEL ? ' ' : colour == WHITE ? '.' : '#');
    }
    guint index = met->len;
    if (!g_ptr_array_find(met, GUINT_TO_POINTER(colour), &index)) {
        g_ptr_array_add(met, GUINT_TO_POINTER(colour));
    }
    return (char)(index < 26 ? 'a' + index : '?');
}

static void append_sketch_row(GString *out, Picture *picture, int row, GPtrArray *met) {
    const int y = picture_height(picture) * (2 * row + 1) / (2 * SKETCH_ROWS);
    g_string_append(out, "  ");
    for (int column = 0; column < SKETCH_COLUMNS; column++) {
        const int x = picture_width(picture) * (2 * column + 1) / (2 * SKETCH_COLUMNS);
        g_string_append_c(out, letter_of(picture_pixel(picture, x, y), met));
    }
}

static void append_sketch(GString *out, const char *moment, Picture *yours, Picture *model) {
    g_autoptr(GPtrArray) met = g_ptr_array_new();
    g_string_append_printf(out, "\n%s (. white, # black, a letter for each other colour):\n",
                           moment);
    g_string_append_printf(out, "  %-*s  model\n", SKETCH_COLUMNS, "yours");
    for (int row = 0; row < SKETCH_ROWS; row++) {
        append_sketch_row(out, yours, row, met);
        append_sketch_row(out, model, row, met);
        g_string_append_c(out, '\n');
    }
}

static void set_picture(Content *frame, const char *name, Picture *picture) {
    g_autoptr(GBytes) png = picture_to_png(picture);
    g_autofree char *encoded =
        png != NULL ? g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png)) : NULL;
    content_set(frame, {name, .text = encoded});
}

static void next_frame(GString *out, Content *page, Film *yours, Film *model, GString *sketch) {
    const guint clicks = content_list(page, "frames")->len;
    const bool had_ended = yours->has_ended;
    advance(yours);
    advance(model);
    g_autofree char *moment =
        clicks == 0 ? g_strdup("At the start") : g_strdup_printf("After click %u", clicks);
    g_autofree char *difference = describe_difference(yours->picture, model->picture);
    g_autofree char *verdict = g_strconcat(difference != NULL ? difference : "the same picture",
                                           had_ended ? " (yours has ended)" : "", NULL);
    if (difference != NULL && sketch->len == 0) {
        append_sketch(sketch, moment, yours->picture, model->picture);
    }
    g_string_append_printf(out, "  %-15s %s\n", moment, verdict);
    Content *frame =
        content_add(page, "frames", {"moment", .text = moment}, {"verdict", .text = verdict});
    set_picture(frame, "yours", yours->picture);
    set_picture(frame, "model", model->picture);
}

void compare_frames(GString *out, Content *page, GBytes *yours, GBytes *model) {
    Film left = film_of(yours);
    Film right = film_of(model);
    g_autoptr(GString) sketch = g_string_new(NULL);
    for (int clicks = 0; clicks < MOST_FRAMES && !(left.has_ended && right.has_ended); clicks++) {
        next_frame(out, page, &left, &right, sketch);
    }
    if (!left.has_ended || !right.has_ended) {
        g_string_append_printf(out, "  Only the first %d pictures are compared.\n", MOST_FRAMES);
    }
    g_string_append(out, sketch->str);
    picture_free(left.picture);
    picture_free(right.picture);
}
