/* A small graphics library: one window, shapes, text and mouse clicks.
 * This file is given: the grader uses its own copy.
 *
 * (0, 0) is the top left pixel; x grows to the right and y downwards. What you draw appears at
 * once, and whatever falls outside the window is left out. Closing the window ends the program. */
#pragma once

#include <stdint.h>

/* A colour is the number 0xRRGGBB, so colours can be compared with == and !=. */
typedef uint32_t Color;

/* Mixes a colour from its red, green and blue parts, each from 0 to 255. */
#define RGB(r, g, b) ((Color)(((Color)(r) << 16) | ((Color)(g) << 8) | (Color)(b)))

#define WHITE RGB(255, 255, 255)
#define BLACK RGB(0, 0, 0)
#define RED RGB(255, 0, 0)
#define GREEN RGB(0, 255, 0)
#define BLUE RGB(0, 0, 255)
#define YELLOW RGB(255, 255, 0)
#define CYAN RGB(0, 255, 255)
#define MAGENTA RGB(255, 0, 255)

/* Opens a grey window, w pixels wide and h high. Call it before any other function here. */
void openWindow(int w, int h, const char *title);

/* Paints the whole window grey again. */
void clearWindow(void);

/* Paints the rectangle of w by h pixels whose top left pixel is (x, y). */
void fillRect(int x, int y, int w, int h, Color c);

/* Paints the pixels at a distance of at most r from (xc, yc). */
void fillCircle(int xc, int yc, int r, Color c);

/* Writes one line of text that starts at x and stands on the baseline y. A character is 12 pixels
 * wide, and reaches 14 above the baseline and 4 below. What lies behind it is not erased. */
void drawString(int x, int y, const char *s, Color c);

/* Waits for a click and stores its position. Returns the button: 1 left, 2 middle, 3 right. */
int getMouse(int *x, int *y);

/* Waits for a click. */
void click(void);

/* Waits for a click, then closes the window. */
void endGraphics(void);
