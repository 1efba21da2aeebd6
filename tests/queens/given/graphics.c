/* Takes the place of given/graphics.c under the grader: drawing is recorded, and clicks come from
 * the test. */
#include "graphics.h"

#include "fixture.h"

#include <stdbool.h>
#include <stdio.h>
#include <valgrind/memcheck.h>

enum { GREY = 0xC0C0C0, LEFT_BUTTON = 1 };

/* The real font: a character's width, and its height above the baseline, in pixels. */
enum { ADVANCE = 12, ASCENT = 14 };

static int width;
static int height;

void openWindow(int w, int h, const char *title __attribute__((unused))) {
    width = w;
    height = h;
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

/* Text counts as written as far as it can be read: a character needs its middle in the window. */
void drawString(int x, int y, const char *s, Color c __attribute__((unused))) {
    /* An unset text is reported once, here, as something that was only printed. */
    char text[1024];
    snprintf(text, sizeof text, "%s", s);
    (void)VALGRIND_MAKE_MEM_DEFINED(text, sizeof text);
    s = text;

    char visible[sizeof text];
    size_t length = 0;
    const long long line = (long long)y - ASCENT / 2;
    for (long long middle = (long long)x - ADVANCE / 2; *s != '\0'; s++) {
        const bool continues_a_character = (*s & 0xC0) == 0x80;
        middle += continues_a_character ? 0 : ADVANCE;
        if (middle >= 0 && middle < width && line >= 0 && line < height) {
            visible[length++] = *s;
        }
    }
    visible[length] = '\0';
    fixture_write(x, y, visible);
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
