#include "host/console.h"

#include "host/channel.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

static size_t unread_input;

static ssize_t read_input(void *cookie __attribute__((unused)), char *bytes, size_t size) {
    if (unread_input == 0) {
        console_flush();
        unread_input = channel_ask(MESSAGE_WAIT_INPUT, NULL, 0);
    }
    const size_t piece = size < unread_input ? size : unread_input;
    channel_take(bytes, piece);
    unread_input -= piece;
    return piece;
}

/* As on a terminal, which is what makes fflush(stdin) harmless. */
static int refuse_seek(void *cookie __attribute__((unused)),
                       off64_t *offset __attribute__((unused)),
                       int whence __attribute__((unused))) {
    errno = ESPIPE;
    return -1;
}

static ssize_t show(MessageType type, const char *bytes, size_t size) {
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, size);
    if (!channel_is_unattended()) {
        channel_send(type, bytes, size);
    }
    return size;
}

static ssize_t write_stdout(void *cookie __attribute__((unused)), const char *bytes, size_t size) {
    return show(MESSAGE_STDOUT, bytes, size);
}

static ssize_t write_stderr(void *cookie __attribute__((unused)), const char *bytes, size_t size) {
    return show(MESSAGE_STDERR, bytes, size);
}

/* Unbuffered, so that what was printed before a crash is not lost. */
static FILE *open_output(cookie_write_function_t *writer) {
    FILE *stream = fopencookie(NULL, "w", (cookie_io_functions_t){.write = writer});
    setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}

void console_open(void) {
    unread_input = 0;
    stdin =
        fopencookie(NULL, "r", (cookie_io_functions_t){.read = read_input, .seek = refuse_seek});
    stdout = open_output(write_stdout);
    stderr = open_output(write_stderr);
}

void console_flush(void) {
    fflush(NULL);
}

/* The definitions below take the place of libc's (see exports.list). */

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
ssize_t read(int fd, void *bytes, size_t size) {
    return fd == STDIN_FILENO ? read_input(NULL, bytes, size) : syscall(SYS_read, fd, bytes, size);
}

ssize_t write(int fd, const void *bytes, size_t size) {
    if (fd == STDOUT_FILENO || fd == STDERR_FILENO) {
        return show(fd == STDOUT_FILENO ? MESSAGE_STDOUT : MESSAGE_STDERR, bytes, size);
    }
    return syscall(SYS_write, fd, bytes, size);
}

/* Beginners call system("clear") or system("pause"), which should cost them nothing. */
int system(const char *command __attribute__((unused))) {
    return 0;
}

void _exit(int status) {
    channel_flush();
    for (;;) {
        syscall(SYS_exit_group, status);
    }
}

void _Exit(int status) {
    _exit(status);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
