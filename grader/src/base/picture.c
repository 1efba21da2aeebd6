#include "base/picture.h"

#include <math.h>
#include <png.h>
#include <wchar.h>

enum { MAX_PENDING = 4096, BANNER_LAYERS = 3 };

struct Picture {
    int width;
    int height;
    uint32_t *pixels;
    GArray *pending; /* Shapes are painted only when someone looks. */
    guint64 cost;
};

Picture *picture_new(void) {
    Picture *picture = g_new0(Picture, 1);
    picture->pending = g_array_new(FALSE, FALSE, sizeof(Shape));
    return picture;
}

void picture_free(Picture *picture) {
    g_free(picture->pixels);
    g_array_unref(picture->pending);
    g_free(picture);
}

int picture_width(const Picture *picture) {
    return picture->width;
}

int picture_height(const Picture *picture) {
    return picture->height;
}

guint64 picture_cost(const Picture *picture) {
    return picture->cost;
}

static void paint_row(Picture *picture, gint64 y, gint64 left, gint64 right, uint32_t colour) {
    left = MAX(left, 0);
    right = MIN(right, picture->width);
    if (left < right) {
        wmemset((wchar_t *)&picture->pixels[y * picture->width + left], colour, right - left);
    }
}

static void paint_rectangle(Picture *picture, Shape shape) {
    const gint64 bottom = MIN((gint64)shape.y + shape.height, picture->height);
    for (gint64 y = MAX(shape.y, 0); y < bottom; y++) {
        paint_row(picture, y, shape.x, (gint64)shape.x + shape.width, shape.colour);
    }
}

static void paint_disk(Picture *picture, Shape shape) {
    const gint64 radius = shape.width;
    for (gint64 y = MAX(shape.y - radius, 0); y <= shape.y + radius && y < picture->height; y++) {
        const gint64 reach =
            (gint64)sqrt((double)(radius * radius - (y - shape.y) * (y - shape.y)));
        paint_row(picture, y, shape.x - reach, shape.x + reach + 1, shape.colour);
    }
}

static void paint_pending(Picture *picture) {
    for (guint i = 0; i < picture->pending->len; i++) {
        const Shape shape = g_array_index(picture->pending, Shape, i);
        (shape.kind == SHAPE_DISK ? paint_disk : paint_rectangle)(picture, shape);
    }
    g_array_set_size(picture->pending, 0);
}

static void open_window(Picture *picture, Shape shape) {
    picture->width = CLAMP(shape.width, 0, MAX_WINDOW_SIDE);
    picture->height = CLAMP(shape.height, 0, MAX_WINDOW_SIDE);
    picture->pixels = g_renew(uint32_t, picture->pixels, (gsize)picture->width * picture->height);
}

void picture_draw(Picture *picture, Shape shape) {
    if (shape.kind == SHAPE_WINDOW) {
        open_window(picture, shape);
    }
    if (shape.kind == SHAPE_WINDOW || shape.kind == SHAPE_CLEAR) {
        g_array_set_size(picture->pending, 0);
        shape = (Shape){SHAPE_RECTANGLE, 0, 0, picture->width, picture->height, shape.colour};
    }
    if (picture->pending->len == MAX_PENDING) {
        paint_pending(picture);
    }
    shape.colour &= 0xFFFFFF;
    g_array_append_val(picture->pending, shape);
    const gint64 width = shape.kind == SHAPE_DISK ? 2 * (gint64)shape.width : shape.width;
    const gint64 height = shape.kind == SHAPE_DISK ? width : shape.height;
    picture->cost += (CLAMP(width, 0, picture->width) + 16) * CLAMP(height, 0, picture->height);
}

/* A banner lies around the text's start, and is much wider than it is high. */
static bool is_banner(const Picture *picture, Shape shape, gint64 x, gint64 y) {
    return shape.kind == SHAPE_RECTANGLE && shape.width > 5 * (gint64)shape.height / 4 &&
           shape.height < picture->height / 2 && x >= shape.x && x - shape.x <= shape.width &&
           y >= shape.y && y - shape.y <= shape.height;
}

void picture_label(Picture *picture, int x, int y) {
    GArray *pending = picture->pending;
    for (int layer = 0; layer < BANNER_LAYERS && pending->len > 0; layer++) {
        if (is_banner(picture, g_array_index(pending, Shape, pending->len - 1), x, y)) {
            g_array_set_size(pending, pending->len - 1);
        }
    }
}

uint32_t picture_pixel(Picture *picture, int x, int y) {
    if (x < 0 || y < 0 || x >= picture->width || y >= picture->height) {
        return NO_PIXEL;
    }
    if (picture->pending->len > 0) {
        paint_pending(picture);
    }
    return picture->pixels[y * picture->width + x];
}

int picture_run(Picture *picture, int x, int y, uint32_t colour) {
    if (colour == NO_PIXEL || picture_pixel(picture, x, y) != colour) {
        return 0;
    }
    const uint32_t *row = &picture->pixels[y * picture->width];
    int end = x;
    while (end < picture->width && row[end] == colour) {
        end++;
    }
    return end - x;
}

GBytes *picture_to_png(Picture *picture) {
    const gsize count = (gsize)picture->width * picture->height;
    if (count == 0) {
        return NULL;
    }
    paint_pending(picture);
    g_autofree guchar *rgb = g_malloc(3 * count);
    for (gsize i = 0; i < count; i++) {
        rgb[3 * i] = picture->pixels[i] >> 16;
        rgb[3 * i + 1] = picture->pixels[i] >> 8;
        rgb[3 * i + 2] = picture->pixels[i];
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = picture->width,
                       .height = picture->height,
                       .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *file = g_malloc(size);
    return png_image_write_to_memory(&image, file, &size, 0, rgb, 0, NULL) ? g_bytes_new(file, size)
                                                                           : NULL;
}
