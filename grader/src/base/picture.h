/* A window's pixels, from the shapes that a program drew. Text is not part of the picture, nor is a
 * banner that was painted only to write on. */
#pragma once

#include "host/fixture.h"

#include <glib.h>
#include <stdbool.h>

enum { MAX_WINDOW_SIDE = 4096 };

/* What picture_pixel gives outside the window. */
#define NO_PIXEL UINT32_MAX

typedef struct Picture Picture;

/* It has no pixels until a SHAPE_WINDOW is drawn. */
Picture *picture_new(void);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

/* Any values are safe. */
void picture_draw(Picture *picture, Shape shape);

/* Notes that text was written at this point. */
void picture_label(Picture *picture, int x, int y);

int picture_width(const Picture *picture);
int picture_height(const Picture *picture);

/* A measure of the work that all the shapes so far take to paint, in pixels. */
guint64 picture_cost(const Picture *picture);

uint32_t picture_pixel(Picture *picture, int x, int y);

/* How many pixels have this colour, from (x, y) to the right without a break. */
int picture_run(Picture *picture, int x, int y, uint32_t colour);

/* NULL if no window was opened. */
GBytes *picture_to_png(Picture *picture);
