/* The console is three real descriptors, so the system itself does all that moves no bytes: dup,
 * close, poll, isatty. The streams are glibc's own, with their wide and unlocked functions. Only
 * the bytes are diverted, in read() and write(), for any descriptor that is a copy of those three.
 *
 * The functions here that have libc's names take the place of libc's (see exports.list). */
#include "host/console.h"

#include "host/case.h"
#include "host/channel.h"
#include "host/clock.h"
#include "host/loading.h"
#include "host/openings.h"
#include "host/workspace.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include <valgrind/memcheck.h>

#define ALSO_NAMED(name, function) __typeof__(name)(name) __attribute__((alias(#function)))

enum { ELSEWHERE = -1, STANDARD_FDS = 3 };

static struct {
    bool is_open;
    struct stat files[STANDARD_FDS];
    bool is_untouched[STANDARD_FDS]; /* Never closed or replaced, which saves an fstat each time. */
    int terminal;                    /* A spare copy of 0, for /dev/tty. */
    size_t unread_input;
    bool reports_reads;
    bool has_real_output, has_real_input; /* Their bytes are not diverted. */
} console;

/* Which of the three this descriptor is a copy of, or ELSEWHERE. */
static int original_of(int fd) {
    if ((unsigned)fd < STANDARD_FDS && console.is_untouched[fd]) {
        return fd;
    }
    struct stat file = {0};
    const bool exists = console.is_open && fd >= 0 && fstat(fd, &file) == 0;
    for (int i = 0; exists && i < STANDARD_FDS; i++) {
        if (file.st_ino == console.files[i].st_ino && file.st_dev == console.files[i].st_dev) {
            return i;
        }
    }
    return ELSEWHERE;
}

/* It is about to be closed or replaced. */
static int touch(int fd) {
    forget_opening(fd);
    if ((unsigned)fd < STANDARD_FDS) {
        console.is_untouched[fd] = false;
    }
    return fd;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int close(int fd) {
    return syscall(SYS_close, touch(fd));
}

int dup(int fd) {
    const int copy = syscall(SYS_dup, fd);
    return original_of(fd) == ELSEWHERE ? note_descriptor(copy) : copy;
}

int pipe(int ends[2]) {
    const int result = pipe2(ends, 0);
    for (int i = 0; result == 0 && i < 2; i++) {
        note_descriptor(ends[i]);
    }
    return result;
}

/* A file that becomes one of the three may stay open like them. */
int dup3(int fd, int copy, int flags) {
    if ((unsigned)copy < STANDARD_FDS) {
        forget_opening(fd);
    }
    return syscall(SYS_dup3, fd, touch(copy), flags);
}

int dup2(int fd, int copy) {
    return fd == copy ? (fcntl(fd, F_GETFD) < 0 ? -1 : fd) : dup3(fd, copy, 0);
}

int fclose(FILE *stream) {
    touch(fileno(stream));
    return LIBC(fclose)(stream);
}

/* ---- Bytes. As on a terminal, each of the three can be both read and written. ---- */

/* Unlike a bare system call, these let a thread be cancelled. */
ssize_t __read(int fd, void *bytes, size_t size);
ssize_t __write(int fd, const void *bytes, size_t size);

static bool shows(int fd) {
    return !console.has_real_output && original_of(fd) != ELSEWHERE;
}

/* Returns how much of `size` there is to take. */
static size_t await_input(size_t size) {
    if (console.reports_reads && size > 0) {
        console_flush();
        if (!console.has_real_output) {
            channel_send(PACKET_READS, NULL, 0);
        } else if (original_of(STDOUT_FILENO) != ELSEWHERE) {
            __write(STDOUT_FILENO, READ_MARK, strlen(READ_MARK));
        }
    }
    if (console.has_real_input) {
        return size;
    }
    if (console.unread_input == 0 && size > 0) {
        console_flush();
        clock_note_activity();
        console.unread_input = channel_ask(PACKET_WAIT_INPUT, NULL, 0);
        pace_new_turn();
    }
    return size < console.unread_input ? size : console.unread_input;
}

static ssize_t take_input(int fd, void *bytes, size_t size) {
    if (console.has_real_input) {
        return __read(fd, bytes, size);
    }
    channel_take(bytes, size);
    console.unread_input -= size;
    return (ssize_t)size;
}

ssize_t read(int fd, void *bytes, size_t size) {
    return original_of(fd) == ELSEWHERE ? __read(fd, bytes, size)
                                        : take_input(fd, bytes, await_input(size));
}

/* Up to the next space or line break. A stream asks again if it needs more, so the program cannot
 * tell; but a prompt between two scanf is followed by a read, even if one line serves both. */
static ssize_t read_word(int fd, char *bytes, size_t size) {
    const size_t most = await_input(size);
    size_t taken = 0;
    while (taken < most && (taken == 0 || (unsigned char)bytes[taken - 1] > ' ') &&
           take_input(fd, bytes + taken, 1) == 1) {
        taken++;
    }
    return taken;
}

void console_report_reads(void) {
    console.reports_reads = true;
}

void console_drop_input(void) {
    char bytes[1024];
    for (size_t piece = 0; console.unread_input > 0; console.unread_input -= piece) {
        piece = console.unread_input < sizeof bytes ? console.unread_input : sizeof bytes;
        channel_take(bytes, piece);
    }
}

static ssize_t show(int original, const char *bytes, size_t size) {
    enum { PIECE = MAX_PACKET_SIZE / 2 };
    (void)VALGRIND_CHECK_MEM_IS_DEFINED(bytes, size);
    for (size_t done = 0; done < size && !channel_is_unattended(); done += PIECE) {
        channel_send(original == STDERR_FILENO ? PACKET_STDERR : PACKET_STDOUT, bytes + done,
                     size - done < PIECE ? size - done : PIECE);
    }
    return size;
}

ssize_t write(int fd, const void *bytes, size_t size) {
    return shows(fd) ? show(original_of(fd), bytes, size) : __write(fd, bytes, size);
}

ssize_t readv(int fd, const struct iovec *parts, int count) {
    if (original_of(fd) == ELSEWHERE) {
        return syscall(SYS_readv, fd, parts, count);
    }
    ssize_t total = 0;
    for (int i = 0; i < count && (total == 0 || console.unread_input > 0); i++) {
        const ssize_t size = read(fd, parts[i].iov_base, parts[i].iov_len);
        total += size;
        if ((size_t)size < parts[i].iov_len) {
            break;
        }
    }
    return total;
}

ssize_t writev(int fd, const struct iovec *parts, int count) {
    if (original_of(fd) == ELSEWHERE) {
        return syscall(SYS_writev, fd, parts, count);
    }
    ssize_t total = 0;
    for (int i = 0; i < count; i++) {
        total += write(fd, parts[i].iov_base, parts[i].iov_len);
    }
    return total;
}

/* From glibc 2.37 these two print without a stream. */
int vdprintf(int fd, const char *format, va_list arguments) {
    char *text = NULL;
    const int size = vasprintf(&text, format, arguments);
    if (size < 0) {
        return size;
    }
    const int written = write(fd, text, size);
    free(text);
    return written;
}

int(dprintf)(int fd, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int written = vdprintf(fd, format, arguments);
    va_end(arguments);
    return written;
}

/* ---- Streams ---- */

/* glibc's streams do not call read() and write() by name. They call these two, through a table of
 * functions for narrow streams and another for wide ones, and so we replace them there. A stream
 * from fopencookie() would need no such thing, but it has no descriptor and cannot be wide. */
ssize_t _IO_file_read(FILE *stream, void *bytes, ssize_t size);
ssize_t _IO_file_write(FILE *stream, const void *bytes, ssize_t size);

static ssize_t read_stream(FILE *stream, void *bytes, ssize_t size) {
    const int fd = fileno(stream);
    return console.reports_reads && original_of(fd) != ELSEWHERE ? read_word(fd, bytes, size)
                                                                 : read(fd, bytes, size);
}

static ssize_t write_stream(FILE *stream, const void *bytes, ssize_t size) {
    return shows(fileno(stream)) ? show(original_of(fileno(stream)), bytes, size)
                                 : _IO_file_write(stream, bytes, size);
}

static bool replace_in_table(const char *name, const void *function, void *replacement) {
    enum { TABLE_SLOTS = 21 };
    void **table = dlsym(RTLD_NEXT, name);
    for (int i = 0; table != NULL && i < TABLE_SLOTS; i++) {
        char *page = (char *)&table[i] - (uintptr_t)&table[i] % getpagesize();
        if (table[i] == function && mprotect(page, 1, PROT_READ | PROT_WRITE) == 0) {
            table[i] = replacement;
            return true;
        }
    }
    return false;
}

/* A host that cannot do this must not start: every program would seem to print nothing. */
__attribute__((constructor)) static void divert_streams(void) {
    const char *const tables[] = {"_IO_file_jumps", "_IO_wfile_jumps"};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        if (!replace_in_table(tables[i], LIBC(_IO_file_read), read_stream) ||
            !replace_in_table(tables[i], LIBC(_IO_file_write), write_stream)) {
            fputs("the streams of this C library cannot be followed\n", stderr);
            exit(1);
        }
    }
}

/* Output is not buffered, so that it keeps its order and is not lost in a crash. */
FILE *fdopen(int fd, const char *mode) {
    FILE *stream = LIBC(fdopen)(fd, mode);
    if (stream != NULL && *mode != 'r' && original_of(fd) != ELSEWHERE) {
        setvbuf(stream, NULL, _IONBF, 0);
    }
    return original_of(fd) == ELSEWHERE ? note_stream(stream) : stream;
}

/* ---- Paths. They open a copy of a descriptor, whatever the sandbox has in /dev. ---- */

/* The console's descriptor that this path names, or ELSEWHERE. It is never inlined, because libc's
 * headers deny that a path can be NULL. */
__attribute__((noinline)) static int named_by(const char *path) {
    static const char *const names[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"};
    if (path == NULL) {
        return ELSEWHERE;
    }
    int fd = strcmp(path, "/dev/tty") == 0 ? console.terminal : ELSEWHERE;
    for (int i = 0; i < STANDARD_FDS; i++) {
        fd = strcmp(path, names[i]) == 0 ? i : fd;
    }
    // NOLINTNEXTLINE(cert-err34-c): a number out of range is no descriptor.
    (void)(sscanf(path, "/dev/fd/%d", &fd) == 1 || sscanf(path, "/proc/self/fd/%d", &fd) == 1);
    return original_of(fd) != ELSEWHERE ? fd : ELSEWHERE;
}

static int open_at(int folder, const char *path, int flags, va_list rest) {
    const int fd = named_by(path);
    const bool has_mode = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    return fd != ELSEWHERE ? dup(fd)
                           : note_descriptor(syscall(SYS_openat, folder, workspace_path(path),
                                                     flags, has_mode ? va_arg(rest, int) : 0));
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const int fd = open_at(AT_FDCWD, path, flags, rest);
    va_end(rest);
    return fd;
}

int openat(int folder, const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    const int fd = open_at(folder, path, flags, rest);
    va_end(rest);
    return fd;
}

FILE *fopen(const char *path, const char *mode) {
    const int fd = named_by(path);
    return fd != ELSEWHERE ? fdopen(dup(fd), mode)
                           : note_stream(LIBC(fopen)(workspace_path(path), mode));
}

/* Only a new stream can change its mode and forget its orientation. */
FILE *freopen(const char *path, const char *mode, FILE *stream) {
    const int fd = path != NULL ? named_by(path) : fileno(stream);
    touch(fileno(stream));
    if (original_of(fd) == ELSEWHERE) {
        return note_stream(LIBC(freopen)(workspace_path(path), mode, stream));
    }
    fflush(stream);
    FILE **variable = stream == stdin    ? &stdin
                      : stream == stdout ? &stdout
                      : stream == stderr ? &stderr
                                         : &stream;
    return *variable = fdopen(dup2(fd, fileno(stream)), mode);
}

ALSO_NAMED(open64, open);
ALSO_NAMED(openat64, openat);
ALSO_NAMED(fopen64, fopen);
ALSO_NAMED(freopen64, freopen);
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* 0 and 1 become the ends of a socket that is shut, so poll() finds both ready, and a bare system
 * call that writes on 1 raises SIGPIPE instead of being lost. 2 stays the host's log. */
void console_open(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || shutdown(ends[1], SHUT_WR) != 0) {
        perror("cannot make a console");
        _exit(1);
    }
    dup2(ends[0], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    close(ends[1]);
    console.terminal = ends[0];
    for (int fd = 0; fd < STANDARD_FDS; fd++) {
        console.is_untouched[fd] = fstat(fd, &console.files[fd]) == 0;
    }
    console.is_open = true;
    setvbuf(stdout, NULL, _IONBF, 0);
    at_quick_exit(channel_flush);
}

static void replace(int fd, int with) {
    dup2(with, fd);
    close(with);
    console.is_untouched[fd] = fstat(fd, &console.files[fd]) == 0;
}

void console_write_to(const int pipes[2]) {
    replace(STDOUT_FILENO, pipes[0]);
    replace(STDERR_FILENO, pipes[1]);
    console.has_real_output = true;
}

void console_read_from(int pipe_end) {
    replace(STDIN_FILENO, pipe_end);
    console.has_real_input = true;
}

void console_flush(void) {
    fflush(NULL);
}

void console_close(void) {
    close(console.terminal);
    memset(&console, 0, sizeof console);
}
