/* Takes the place of given/graphics.c under the grader: drawing is recorded, and clicks come from
 * the test. */
#include "graphics.h"

#include "fixture.h"

enum { GREY = 0xC0C0C0, LEFT_BUTTON = 1 };

void openWindow(int w, int h, const char *title __attribute__((unused))) {
    fixture_draw((Shape){SHAPE_WINDOW, 0, 0, w, h, GREY});
}

void clearWindow(void) {
    fixture_draw((Shape){SHAPE_CLEAR, .colour = GREY});
}

void fillRect(int x, int y, int w, int h, Color c) {
    fixture_draw((Shape){SHAPE_RECTANGLE, x, y, w, h, c});
}

void fillCircle(int xc, int yc, int r, Color c) {
    fixture_draw((Shape){SHAPE_DISK, xc, yc, r, r, c});
}

void drawString(int x, int y, const char *s, Color c __attribute__((unused))) {
    fixture_write(x, y, s);
}

int getMouse(int *x, int *y) {
    fixture_wait_for_click(x, y);
    return LEFT_BUTTON;
}

void click(void) {
    getMouse(&(int){0}, &(int){0});
}

void endGraphics(void) {
    click();
}
