/* The Queens reference in a real window: each test has an X server of its own, clicks through
 * xdotool and reads the pixels of the screen. Every wait polls for a condition. */
#include "support/support.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define QUEENS "build/reference/queens"
#define GIVEN "student_template/queens/given"

enum { CASES = 8, CASE_SIDE = 100, BORDER = 20, SIDE = CASES * CASE_SIDE + 2 * BORDER };
enum { MARGIN = 30 }; /* Between the screen's edges and the window, which is centred. */
enum { BLACK = 0x000000, WHITE = 0xFFFFFF, GREY = 0xC0C0C0, MAGENTA = 0xFF00FF };
enum { PATIENCE_SECONDS = 90, POLL_MICROSECONDS = 20000 };

#define WAIT_UNTIL(condition, ...)                                                                 \
    for (gint64 start = g_get_monotonic_time(); !(condition); g_usleep(POLL_MICROSECONDS)) {       \
        cr_assert(g_get_monotonic_time() - start < PATIENCE_SECONDS * G_TIME_SPAN_SECOND,          \
                  __VA_ARGS__);                                                                    \
    }

typedef struct {
    Scratch *scratch;
    GPid server;
    GPid program; /* 0 once it has ended. */
    Display *display;
} Desktop;

/* A board as lines of text: W and B are free cases, Q a queen, + a painted case, ? none of them. */
typedef struct {
    char text[CASES * (CASES + 1) + 1];
} Sight;

/* A failed assertion skips the clean-up, so children must end with the test's process. */
static void end_with_parent(void *unused G_GNUC_UNUSED) {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static GPid spawn(const char *const *argv, GStrv environment, int output) {
    GPid child = 0;
    g_autoptr(GError) error = NULL;
    g_spawn_async_with_fds(NULL, (char **)argv, environment,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, end_with_parent, NULL,
                           &child, -1, output, output, &error);
    cr_assert_null(error, "%s", error->message);
    return child;
}

static int create_log(const Desktop *desktop, const char *name) {
    g_autofree char *path = join_path(desktop->scratch->path, name);
    int log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    cr_assert_geq(log, 0);
    return log;
}

/* Xvfb writes the number of its display, on a line of its own, once it is ready. */
static Display *connect_if_ready(const Desktop *desktop) {
    g_autofree char *log = get_file(desktop->scratch->path, "server");
    g_autoptr(GRegex) line = g_regex_new("^([0-9]+)\n", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(line, log, 0, &match)) {
        return NULL;
    }
    g_autofree char *name = g_match_info_expand_references(match, ":\\1", NULL);
    return XOpenDisplay(name);
}

static void start_server(Desktop *desktop) {
    g_autofree char *size = g_strdup_printf("%dx%dx24", SIDE + 2 * MARGIN, SIDE + 2 * MARGIN);
    const char *argv[] = {"Xvfb",     "-displayfd", "1", "-nolisten", "tcp",
                          "-noreset", "-screen",    "0", size,        NULL};
    int log = create_log(desktop, "server");
    desktop->server = spawn(argv, NULL, log);
    close(log);
    WAIT_UNTIL((desktop->display = connect_if_ready(desktop)) != NULL, "Xvfb did not start");
}

/* The program gets no other variable, so it knows nothing of the user's own desktop. */
static void start_program(Desktop *desktop) {
    const char *argv[] = {QUEENS, NULL};
    g_auto(GStrv) environment =
        g_environ_setenv(NULL, "DISPLAY", DisplayString(desktop->display), TRUE);
    environment = g_environ_setenv(environment, "DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
    int log = create_log(desktop, "console");
    desktop->program = spawn(argv, environment, log);
    close(log);
}

static void stop(GPid child) {
    if (child != 0) {
        kill(child, SIGTERM);
        waitpid(child, NULL, 0);
    }
}

static void desktop_clear(Desktop *desktop) {
    stop(desktop->program);
    XCloseDisplay(desktop->display);
    stop(desktop->server);
    scratch_free(desktop->scratch);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Desktop, desktop_clear)

/* The part of the screen where the window is; free it with XDestroyImage. */
static XImage *capture(const Desktop *desktop) {
    return XGetImage(desktop->display, DefaultRootWindow(desktop->display), MARGIN, MARGIN, SIDE,
                     SIDE, AllPlanes, ZPixmap);
}

static int count_pixels(const Desktop *desktop, XRectangle area, unsigned long color) {
    XImage *image = capture(desktop);
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            count += XGetPixel(image, x, y) == color;
        }
    }
    XDestroyImage(image);
    return count;
}

static int centre_of(int index) {
    return BORDER + index * CASE_SIDE + CASE_SIDE / 2;
}

static char *cell(Sight *sight, int row, int col) {
    return &sight->text[row * (CASES + 1) + col];
}

static Sight blank_sight(void) {
    Sight sight = {0};
    memset(sight.text, '\n', sizeof sight.text - 1);
    return sight;
}

static char read_case(XImage *image, int row, int col) {
    const int near_corner = CASE_SIDE / 2 - 5;
    unsigned long corner =
        XGetPixel(image, centre_of(col) - near_corner, centre_of(row) - near_corner);
    unsigned long centre = XGetPixel(image, centre_of(col), centre_of(row));
    if (corner == WHITE || corner == BLACK) {
        return corner == WHITE ? 'W' : 'B';
    }
    if (corner == GREY) {
        return '?';
    }
    return centre == BLACK ? 'Q' : '+';
}

static Sight look(const Desktop *desktop) {
    XImage *image = capture(desktop);
    Sight sight = blank_sight();
    for (int row = 0; row < CASES; row++) {
        for (int col = 0; col < CASES; col++) {
            *cell(&sight, row, col) = read_case(image, row, col);
        }
    }
    XDestroyImage(image);
    return sight;
}

/* Whether one of the queens at (i, columns[i]), for i below `count`, reaches the case. */
static bool is_threatened(const int *columns, int count, int row, int col) {
    for (int i = 0; i < count; i++) {
        if (row == i || col == columns[i] || abs(row - i) == abs(col - columns[i])) {
            return true;
        }
    }
    return false;
}

static Sight board_with(const int *columns, int count) {
    Sight sight = blank_sight();
    for (int row = 0; row < CASES; row++) {
        for (int col = 0; col < CASES; col++) {
            char fresh = "WB"[(row + col) % 2];
            *cell(&sight, row, col) = is_threatened(columns, count, row, col) ? '+' : fresh;
        }
    }
    for (int row = 0; row < count; row++) {
        *cell(&sight, row, columns[row]) = 'Q';
    }
    return sight;
}

static bool same(Sight one, Sight other) {
    return strcmp(one.text, other.text) == 0;
}

static bool is_solution_other_than(Sight sight, Sight earlier) {
    int columns[CASES];
    for (int row = 0; row < CASES; row++) {
        const char *queen = memchr(cell(&sight, row, 0), 'Q', CASES);
        if (queen == NULL) {
            return false;
        }
        columns[row] = (int)(queen - cell(&sight, row, 0));
        if (is_threatened(columns, row, row, columns[row])) {
            return false;
        }
    }
    return same(sight, board_with(columns, CASES)) && !same(sight, earlier);
}

static void wait_for_board(const Desktop *desktop, const int *columns, int count) {
    Sight expected = board_with(columns, count);
    Sight seen;
    WAIT_UNTIL(same(seen = look(desktop), expected), "expected\n%sbut saw\n%s", expected.text,
               seen.text);
}

/* Starts the reference, and returns once it shows a fresh board. */
static Desktop open_queens(void) {
    Desktop desktop = {.scratch = new_scratch()};
    start_server(&desktop);
    start_program(&desktop);
    wait_for_board(&desktop, NULL, 0);
    return desktop;
}

static void click_at(const Desktop *desktop, int x, int y, int times) {
    must_run(desktop->scratch, "DISPLAY=%s xdotool mousemove %d %d click --repeat %d --delay 1 1",
             DisplayString(desktop->display), MARGIN + x, MARGIN + y, times);
}

static void click_border(const Desktop *desktop, int times) {
    click_at(desktop, BORDER / 2, SIDE / 2, times);
}

static void click_case(const Desktop *desktop, int row, int col) {
    click_at(desktop, centre_of(col), centre_of(row), 1);
}

static bool console_is(const Desktop *desktop, const char *expected) {
    g_autofree char *console = get_file(desktop->scratch->path, "console");
    return strcmp(console, expected) == 0;
}

static void expect_clean_exit(Desktop *desktop) {
    int status = -1;
    WAIT_UNTIL(waitpid(desktop->program, &status, WNOHANG) > 0, "the program did not end");
    desktop->program = 0;
    g_autofree char *console = get_file(desktop->scratch->path, "console");
    cr_assert_eq(status, 0, "wait status %d, after:\n%s", status, console);
}

/* Sends what a window manager sends when the user presses the close button. */
static void press_close_button(const Desktop *desktop) {
    Display *display = desktop->display;
    g_auto(Run) search = shell(desktop->scratch, "DISPLAY=%s xdotool search --name '^Queens$'",
                               DisplayString(display));
    cr_assert_eq(search.status, 0, "no window is titled Queens: %s", search.output);
    XEvent event = {.xclient = {.type = ClientMessage,
                                .window = strtoul(search.output, NULL, 10),
                                .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                                .format = 32,
                                .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, event.xclient.window, False, NoEventMask, &event);
    XFlush(display);
}

Test(window, a_person_scores_8_then_the_machine_plays) {
    const int columns[CASES] = {3, 6, 2, 7, 1, 4, 0, 5};
    const XRectangle score = {SIDE - BORDER - CASE_SIDE, 0, CASE_SIDE, BORDER};
    g_auto(Desktop) desktop = open_queens();
    click_border(&desktop, 1);
    for (int row = 0; row < CASES; row++) {
        cr_assert_eq(count_pixels(&desktop, score, GREY), score.width * score.height);
        click_border(&desktop, 1);
        if (row > 0) {
            click_case(&desktop, CASES - 1, columns[0]); /* Threatened by the first queen. */
        }
        click_case(&desktop, row, columns[row]);
        wait_for_board(&desktop, columns, row + 1);
    }
    WAIT_UNTIL(console_is(&desktop, "Score: 8\n"), "no score on the console");
    WAIT_UNTIL(count_pixels(&desktop, score, BLACK) > 0, "no score in the window");

    click_border(&desktop, 1);
    WAIT_UNTIL(is_solution_other_than(look(&desktop), board_with(columns, CASES)),
               "the machine shows no solution");
    click_border(&desktop, 92 + 1); /* One for each solution, and one to quit. */
    expect_clean_exit(&desktop);
}

Test(window, is_repainted_once_uncovered) {
    const XRectangle whole = {0, 0, SIDE, SIDE};
    const int columns[] = {2};
    g_auto(Desktop) desktop = open_queens();
    click_border(&desktop, 1);
    click_case(&desktop, 0, columns[0]);
    wait_for_board(&desktop, columns, 1);

    Window cover = XCreateSimpleWindow(desktop.display, DefaultRootWindow(desktop.display), MARGIN,
                                       MARGIN, SIDE, SIDE, 0, BLACK, MAGENTA);
    XMapRaised(desktop.display, cover);
    WAIT_UNTIL(count_pixels(&desktop, whole, MAGENTA) == SIDE * SIDE, "the cover did not appear");
    XDestroyWindow(desktop.display, cover);
    wait_for_board(&desktop, columns, 1);
    WAIT_UNTIL(count_pixels(&desktop, whole, MAGENTA) == 0, "part of the cover remains");
}

Test(window, closing_it_ends_the_program_cleanly) {
    g_auto(Desktop) desktop = open_queens();
    click_border(&desktop, 1);
    press_close_button(&desktop);
    expect_clean_exit(&desktop);
    cr_assert(console_is(&desktop, ""));
}

Test(window, no_display_is_said_in_one_line) {
    const char *const settings[] = {"", "SDL_VIDEODRIVER=offscreen", "SDL_VIDEODRIVER=dummy", NULL};
    g_autoptr(Scratch) scratch = new_scratch();
    FOR_EACH_TEXT (setting, settings) {
        g_auto(Run) run =
            shell(scratch, "timeout %d env -i DBUS_SESSION_BUS_ADDRESS=disabled: %s " QUEENS,
                  PATIENCE_SECONDS, setting);
        cr_assert_eq(run.status, 1, "%s", run.output);
        assert_contains(run.output, "no display");
        cr_assert_str_eq(strchr(run.output, '\n'), "\n", "%s", run.output);
    }
}

Test(window, drawing_before_it_is_open_is_explained) {
    g_autoptr(Scratch) scratch = new_scratch();
    put_file(scratch->path, "source/early.c",
             "#include \"graphics.h\"\nint main(void) { fillRect(0, 0, 9, 9, RED); }\n");
    must_run(scratch, "gcc -I" GIVEN " \"$T/source/early.c\" " GIVEN "/graphics.c -o \"$T/early\" "
                      "$(pkg-config --cflags --libs sdl2)");
    g_auto(Run) run = shell(scratch, "\"$T/early\"");
    cr_assert_eq(run.status, 1);
    cr_assert_str_eq(run.output, "fillRect: no window is open. Call openWindow first.\n");
}

Test(window, the_template_builds_with_cmake_and_an_extra_file) {
    g_autoptr(Scratch) scratch = new_scratch();
    must_run(scratch, "mkdir \"$T/my work\" && cd student_template/queens && "
                      "cp -r *.[ch] CMakeLists.txt given \"$T/my work\"");
    put_file(scratch->path, "my work/extra.c", "int helperInExtraFile(void) { return 1; }\n");
    must_run(scratch, "cd \"$T/my work\" && cmake -B build -DCMAKE_C_FLAGS=-Werror && "
                      "cmake --build build && nm build/queens | grep helperInExtraFile");
}
