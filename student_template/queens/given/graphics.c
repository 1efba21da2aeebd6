/* graphics.h on SDL2. This file is given, and you need not read it.
 *
 * Everything is painted on a canvas in memory and then copied to the window, so the picture can
 * be shown again after the window was covered. */
#include "graphics.h"

#include "graphics_font.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BACKGROUND RGB(0xC0, 0xC0, 0xC0)

enum {
    POLL_MILLISECONDS = 10,           /* between two looks for a click */
    MAX_SIDE = 8192,                  /* of the window, in pixels */
    DOT = 2,                          /* side of one dot of a glyph, in pixels */
    ADVANCE = (GLYPH_WIDTH + 1) * DOT /* from one character to the next */
};

typedef struct Screen {
    SDL_Window *window;
    SDL_Surface *canvas;
} Screen;

/* The only window. Both fields are NULL while it is closed. */
static Screen *screen(void) {
    static Screen instance;
    return &instance;
}

/* Gives back all that SDL holds. Harmless when nothing is open. */
static void closeWindow(void) {
    if (screen()->window != NULL) {
        SDL_FreeSurface(screen()->canvas);
        SDL_DestroyWindow(screen()->window);
    }
    *screen() = (Screen){NULL, NULL};
    SDL_Quit();
}

/* Ends the program with one line that says what went wrong, and where. */
static _Noreturn void fail(const char *function, const char *problem) {
    fprintf(stderr, "%s: %s\n", function, problem);
    closeWindow();
    exit(EXIT_FAILURE);
}

static void requireWindow(const char *function) {
    if (screen()->window == NULL) {
        fail(function, "no window is open. Call openWindow first.");
    }
}

/* Copies to the window the part of the canvas that lies in the area. */
static void present(SDL_Rect area) {
    SDL_Surface *target = SDL_GetWindowSurface(screen()->window);
    SDL_Rect visible;
    if (target != NULL && SDL_IntersectRect(&area, &target->clip_rect, &visible)) {
        SDL_Rect destination = visible;
        SDL_BlitSurface(screen()->canvas, &visible, target, &destination);
        SDL_UpdateWindowSurfaceRects(screen()->window, &visible, 1);
    }
}

/* Repaints an uncovered window, and ends the program when the window is closed. */
static void handleWindowEvent(const SDL_Event *event) {
    if (event->type == SDL_QUIT) {
        closeWindow();
        exit(EXIT_SUCCESS);
    }
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_EXPOSED) {
        present(screen()->canvas->clip_rect);
    }
}

/* Shows what was just painted, and keeps the window alive. Clicks stay queued for getMouse. */
static void show(SDL_Rect area) {
    SDL_Event event;
    SDL_PumpEvents();
    while (SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_QUIT, SDL_WINDOWEVENT) > 0) {
        handleWindowEvent(&event);
    }
    present(area);
}

static long long clamp(long long value, long long low, long long high) {
    if (value < low) {
        return low;
    }
    return value > high ? high : value;
}

/* The part of a rectangle that is on the canvas. Wide arguments keep wild values harmless. */
static SDL_Rect clip(long long x, long long y, long long w, long long h) {
    const SDL_Surface *canvas = screen()->canvas;
    int left = (int)clamp(x, 0, canvas->w);
    int top = (int)clamp(y, 0, canvas->h);
    int right = (int)clamp(x + w, left, canvas->w);
    int bottom = (int)clamp(y + h, top, canvas->h);
    return (SDL_Rect){left, top, right - left, bottom - top};
}

static void paint(SDL_Rect area, Color c) {
    SDL_FillRect(screen()->canvas, &area, c);
}

/* Without a display, SDL falls back on drivers that show nothing and never get a click. */
static bool isInvisible(const char *driver) {
    return strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0 ||
           strcmp(driver, "evdev") == 0;
}

static void startVideo(void) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* Ctrl-C must stop an endless loop */
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
#ifdef __linux__
    /* Outside a Wayland session, merely trying Wayland prints an error of its own. */
    if (getenv("WAYLAND_DISPLAY") == NULL) {
        SDL_setenv("SDL_VIDEODRIVER", "x11", 0);
    }
#endif
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || isInvisible(SDL_GetCurrentVideoDriver())) {
        fail("openWindow", "no display found. Run this program on a desktop, or over ssh -X.");
    }
    /* X11 can update a small rectangle by itself, far faster than OpenGL redraws the window. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0) {
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
}

void openWindow(int w, int h, const char *title) {
    if (w < 1 || h < 1 || w > MAX_SIDE || h > MAX_SIDE) {
        char problem[100];
        snprintf(problem, sizeof problem, "asked for %d by %d pixels; a side must be 1 to %d.", w,
                 h, MAX_SIDE);
        fail(__func__, problem);
    }
    closeWindow();
    startVideo();
    screen()->window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, w, h, 0);
    if (screen()->window == NULL) {
        fail(__func__, SDL_GetError());
    }
    screen()->canvas = SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_RGB888);
    if (screen()->canvas == NULL) {
        fail(__func__, SDL_GetError());
    }
    clearWindow();
}

void clearWindow(void) {
    requireWindow(__func__);
    paint(screen()->canvas->clip_rect, BACKGROUND);
    show(screen()->canvas->clip_rect);
}

void fillRect(int x, int y, int w, int h, Color c) {
    requireWindow(__func__);
    SDL_Rect area = clip(x, y, w, h);
    paint(area, c);
    show(area);
}

void fillCircle(int xc, int yc, int r, Color c) {
    requireWindow(__func__);
    long long radius = r;
    SDL_Rect area = clip(xc - radius, yc - radius, 2 * radius + 1, 2 * radius + 1);
    for (int y = area.y; y < area.y + area.h; y++) {
        for (int x = area.x; x < area.x + area.w; x++) {
            long long dx = (long long)x - xc;
            long long dy = (long long)y - yc;
            if (dx * dx + dy * dy <= radius * radius) {
                paint((SDL_Rect){x, y, 1, 1}, c);
            }
        }
    }
    show(area);
}

/* Takes one UTF-8 character off the text, and returns the printable ASCII one that stands for it:
 * an accented letter loses its accent, a control character is a space, and the rest are '?'. */
static int takeCharacter(const char **text) {
    static const char unaccented[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPs"  /* U+00C0 to U+00DF */
                                     "aaaaaaaceeeeiiiidnooooo/ouuuuypy"; /* U+00E0 to U+00FF */
    const unsigned char *bytes = (const unsigned char *)*text;
    int length = 1;
    while (bytes[0] >= 0x80 && (bytes[length] & 0xC0) == 0x80) {
        length++;
    }
    *text += length;
    if (bytes[0] < 0x80) {
        return bytes[0] >= ' ' && bytes[0] <= '~' ? bytes[0] : ' ';
    }
    return bytes[0] == 0xC3 && length == 2 ? unaccented[bytes[1] & 0x3F] : '?';
}

static void paintGlyph(long long left, long long top, const char *glyph, Color c) {
    for (long long i = 0; glyph[i] != '\0'; i++) {
        if (glyph[i] == '#') {
            long long column = i % (GLYPH_WIDTH + 1);
            long long row = i / (GLYPH_WIDTH + 1);
            paint(clip(left + column * DOT, top + row * DOT, DOT, DOT), c);
        }
    }
}

void drawString(int x, int y, const char *s, Color c) {
    requireWindow(__func__);
    long long top = y - (long long)GLYPH_ASCENT * DOT;
    long long left = x;
    while (*s != '\0') {
        paintGlyph(left, top, glyphs[takeCharacter(&s)], c);
        left += ADVANCE;
    }
    show(clip(x, top, left - x, (long long)GLYPH_HEIGHT * DOT));
}

/* Polls, because SDL_WaitEvent sends itself wake-up messages on X11, and one that arrives after
 * the window is closed ends the program with an X error. */
static SDL_MouseButtonEvent waitForClick(const char *function) {
    requireWindow(function);
    fflush(stdout);
    while (true) {
        SDL_Event event;
        if (!SDL_PollEvent(&event)) {
            SDL_Delay(POLL_MILLISECONDS);
        } else if (event.type == SDL_MOUSEBUTTONDOWN) {
            return event.button;
        } else {
            handleWindowEvent(&event);
        }
    }
}

int getMouse(int *x, int *y) {
    SDL_MouseButtonEvent press = waitForClick(__func__);
    *x = press.x;
    *y = press.y;
    return press.button;
}

void click(void) {
    waitForClick(__func__);
}

void endGraphics(void) {
    waitForClick(__func__);
    closeWindow();
}
