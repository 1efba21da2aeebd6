/* What a fixture may call. Fixtures are the spies, faulty versions and recorders that a suite loads
 * beside the student's code, in the sandbox. They never hold a verdict. */
#pragma once

#include <stdint.h>

/* Ends the test, which fails with "<the call> <complaint>". */
_Noreturn void fixture_fail(const char *complaint);

/* Ends the test because `name` was called but is not defined, or was set aside. */
_Noreturn void fixture_missing(const char *name);

/* Passes numbers to the test's listener (see `listen_to_fixtures`). */
void fixture_tell(const int *values, int count);

/* The same, and waits for the listener's reply. */
void fixture_ask(const int *values, int count, int *reply, int reply_count);

typedef enum {
    SHAPE_WINDOW, /* Opens a window of `width` by `height`, filled with the colour. */
    SHAPE_CLEAR,  /* Fills the window. */
    SHAPE_RECTANGLE,
    SHAPE_DISK, /* Around (x, y); `width` is the radius. */
} ShapeKind;

typedef struct {
    int32_t kind;
    int32_t x;
    int32_t y;
    int32_t width;
    int32_t height;
    uint32_t colour; /* 0xRRGGBB */
} Shape;

void fixture_draw(Shape shape);
void fixture_write(int x, int y, const char *text);
void fixture_wait_for_click(int *x, int *y);
