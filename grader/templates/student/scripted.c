/* Linked into both programs by `examiner compare`. It hands out the script one line at a time and
 * echoes each line where it was read, as a terminal would; clicks come from the same script, and
 * shapes are recorded. compare/playback.c reads what this writes. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { SCRIPT_FD = 3, DRAWING_FD = 4, SHAPE_PAUSE = -1 };
#define TYPED "\x1e"
#define UNUSED __attribute__((unused))

static size_t next_line(char *line, size_t size) {
    size_t length = 0;
    while (length < size && read(STDIN_FILENO, line + length, 1) == 1 && line[length++] != '\n') {
    }
    return length;
}

static ssize_t type_line(void *cookie UNUSED, char *line, size_t size) {
    const size_t length = next_line(line, size);
    if (length == 0) {
        printf(TYPED "(end of input)\n");
    } else {
        printf(TYPED "%.*s\n", (int)length - (line[length - 1] == '\n'), line);
    }
    return (ssize_t)length;
}

__attribute__((constructor)) static void follow_script(void) {
    dup2(SCRIPT_FD, STDIN_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0);
    stdin = fopencookie(NULL, "r", (cookie_io_functions_t){.read = type_line});
}

/* srand(time(NULL)) then gives the same numbers on every run. */
__attribute__((weak)) time_t time(time_t *timer) {
    static time_t now = 1000000000;
    if (timer != NULL) {
        *timer = now;
    }
    return now++;
}

void fixture_draw(Shape shape) {
    if (write(DRAWING_FD, &shape, sizeof shape) < 0) {
        exit(EXIT_FAILURE);
    }
}

void fixture_write(int x UNUSED, int y UNUSED, const char *text) {
    printf("[window] %s\n", text);
}

void fixture_wait_for_click(int *x, int *y) {
    char line[64] = "";
    next_line(line, sizeof line - 1);
    if (sscanf(line, "%d %d", x, y) != 2) {
        printf(TYPED "(no more clicks)\n");
        exit(EXIT_SUCCESS);
    }
    fixture_draw((Shape){.kind = SHAPE_PAUSE});
    printf(TYPED "click at %d, %d\n", *x, *y);
}

_Noreturn void fixture_fail(const char *complaint) {
    printf("The program %s.\n", complaint);
    exit(EXIT_FAILURE);
}

_Noreturn void fixture_missing(const char *name) {
    printf("%s is not defined.\n", name);
    exit(EXIT_FAILURE);
}

/* No test is listening. */
void fixture_tell(const int *values UNUSED, int count UNUSED) {
}

void fixture_ask(const int *values UNUSED, int count UNUSED, int *reply UNUSED,
                 int reply_count UNUSED) {
    fixture_fail("needs an answer that only a test can give");
}
