#include "student/keys.h"

#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <termios.h>
#include <unistd.h>

enum { PAUSE_MILLISECONDS = 150, ESCAPE = 0x1b, CONTROL_D = 4 };

struct Keys {
    sigset_t stops;
    struct termios usual;
    bool is_changed; /* The terminal is, and `usual` says how it was. */
    bool has_ended;  /* There is no more input. */
};

/* A job in the background would be stopped for touching its terminal. */
static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* This is done again and again, since a shell undoes it at Ctrl-Z. */
static void take_terminal(Keys *keys) {
    struct termios mode;
    if (!is_in_background() && tcgetattr(STDIN_FILENO, &mode) == 0 && (mode.c_lflag & ICANON)) {
        keys->usual = mode;
        keys->is_changed = true;
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
}

/* Under nohup, a hang-up stays ignored. */
Keys *keys_new(void) {
    Keys *keys = g_new0(Keys, 1);
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    sigemptyset(&keys->stops);
    sigaddset(&keys->stops, SIGINT);
    sigaddset(&keys->stops, SIGTERM);
    if (hang_up.sa_handler != SIG_IGN) {
        sigaddset(&keys->stops, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &keys->stops, NULL);
    take_terminal(keys);
    return keys;
}

void keys_free(Keys *keys) {
    if (keys->is_changed && !is_in_background()) {
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &keys->usual);
    }
    g_free(keys);
}

/* An arrow key sends letters after its escape, which are not meant as keys. */
static int read_key(Keys *keys) {
    unsigned char key = 0;
    keys->has_ended = read(STDIN_FILENO, &key, 1) != 1;
    if (key == ESCAPE) {
        tcflush(STDIN_FILENO, TCIFLUSH);
    }
    return keys->has_ended    ? KEY_NONE
           : key == CONTROL_D ? KEY_STOP
                              : (guchar)g_ascii_tolower((char)key);
}

int await_key(Keys *keys) {
    take_terminal(keys);
    struct pollfd input = {keys->has_ended || is_in_background() ? -1 : STDIN_FILENO, POLLIN, 0};
    const bool is_pressed = poll(&input, 1, PAUSE_MILLISECONDS) > 0;
    if (sigtimedwait(&keys->stops, NULL, &(struct timespec){0}) > 0) {
        return KEY_STOP;
    }
    return is_pressed && !is_in_background() ? read_key(keys) : KEY_NONE;
}
