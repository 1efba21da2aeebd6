/* Linked into the program that `make run` builds. If RUN_REPORTS names a folder, it keeps there
 * what the program reads, in `input`, and how it crashes, in `crash`: see student/crash.h. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { MOST_FRAMES = 40, FRAMES_OF_HANDLER = 2, TABLE_SLOTS = 21 };

static int input_log, crash_log;
static uintptr_t stack_top;

static void report_crash(int number, siginfo_t *origin, void *context __attribute__((unused))) {
    void *frames[MOST_FRAMES];
    const int count = backtrace(frames, MOST_FRAMES);
    const uintptr_t address = (uintptr_t)origin->si_addr;
    const uintptr_t below_stack = stack_top - address;
    dprintf(crash_log, "%d %d %d", number, address < 4096, below_stack < 1U << 30);
    for (int i = FRAMES_OF_HANDLER; i < count; i++) {
        dprintf(crash_log, " %lu",
                (uintptr_t)frames[i] - _r_debug.r_map->l_addr - (i > FRAMES_OF_HANDLER));
    }
    fflush(stdout);
    raise(number);
}

static ssize_t read_and_keep(FILE *stream, void *bytes, ssize_t size) {
    const long taken = syscall(SYS_read, fileno(stream), bytes, size);
    if (fileno(stream) == STDIN_FILENO && taken > 0) {
        syscall(SYS_write, input_log, bytes, taken);
    }
    return taken;
}

/* The C library's streams read through a table of functions. Any other way to listen in would
 * take the terminal away from the program. */
static void keep_input(void) {
    void **table = dlsym(RTLD_NEXT, "_IO_file_jumps");
    for (int i = 0; table != NULL && i < TABLE_SLOTS; i++) {
        char *page = (char *)&table[i] - (uintptr_t)&table[i] % getpagesize();
        if (table[i] == dlsym(RTLD_NEXT, "_IO_file_read") &&
            mprotect(page, 1, PROT_READ | PROT_WRITE) == 0) {
            table[i] = read_and_keep;
        }
    }
}

static int create_log(const char *folder, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return (int)syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
}

__attribute__((constructor)) static void start_reports(void) {
    static char spare_stack[1 << 16];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};
    const char *folder = getenv("RUN_REPORTS");
    if (folder == NULL) {
        return;
    }
    input_log = create_log(folder, "input");
    crash_log = create_log(folder, "crash");
    stack_top = (uintptr_t)__builtin_frame_address(0);
    keep_input();
    backtrace((void *[1]){NULL}, 1); /* It loads a library, which a broken heap might not allow. */
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = report_crash,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &action, NULL);
    }
}
