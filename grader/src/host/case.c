#include "host/case.h"

#include "host/call.h"
#include "host/channel.h"
#include "host/clock.h"
#include "host/console.h"
#include "host/fixture.h"
#include "host/restrict.h"

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* A fault happens again when this returns, where Valgrind can report it; the others are resent. */
static void flush_and_die(int number, siginfo_t *origin, void *context __attribute__((unused))) {
    channel_flush();
    if (number == SIGXCPU || number == SIGXFSZ || origin->si_code <= 0) {
        raise(number);
    }
}

static void flush_on_any_ending(void) {
    static char spare_stack[32768];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGXCPU, SIGXFSZ};
    sigaltstack(&(stack_t){.ss_sp = spare_stack, .ss_size = sizeof spare_stack}, NULL);
    const struct sigaction action = {.sa_sigaction = flush_and_die,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) {
        sigaction(fatal[i], &action, NULL);
    }
}

static void fix_seed(uint32_t seed) {
    char text[16];
    snprintf(text, sizeof text, "%u", seed);
    setenv("EXAM_SEED", text, 1);
    clock_start(seed);
}

/* Lazily, so that a name that nothing defines costs only the code that calls it. */
static void *load(const char *path) {
    void *library = dlopen(path, RTLD_LAZY | RTLD_GLOBAL);
    if (library == NULL) {
        char complaint[512];
        snprintf(complaint, sizeof complaint, "could not be loaded: %s", dlerror());
        fixture_fail(complaint);
    }
    return library;
}

static void *load_code(const Start *start, const int *preloads, int count) {
    char path[NAME_SIZE + 16];
    for (int i = 0; i < count; i++) {
        snprintf(path, sizeof path, "/proc/self/fd/%d", preloads[i]);
        load(path);
        close(preloads[i]);
    }
    snprintf(path, sizeof path, "./%s", start->library);
    return load(path);
}

static void say_goodbye(void) {
    console_flush();
    channel_flush();
}

_Noreturn void run_case(const Start *start, const int *fds, int fd_count) {
    prctl(PR_SET_DUMPABLE, 1, 0, 0, 0); /* Or /proc/self/fd would be out of its own reach. */
    prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    channel_open(fds[0]);
    console_open();
    fix_seed(start->seed);
    flush_on_any_ending();
    atexit(say_goodbye);
    restrict_process(start->cpu_seconds);
    void *library = load_code(start, fds + 1, fd_count - 1);
    if (access("/box", F_OK) == 0 && chdir("/tmp") != 0) { /* Lets a program keep a log file. */
        fixture_fail("has no folder to work in");
    }
    serve_calls(library);
    exit(0);
}

static void queue(int fd, MessageType type, const void *bytes, size_t size) {
    send(fd, &(Header){type, size}, sizeof(Header), 0);
    send(fd, bytes, size, 0);
}

static void queue_rehearsal(int fd) {
    const struct {
        Call call;
        Argument text;
        char content[8];
        Argument number;
    } print = {{"printf", RETURNS_INT, .argument_count = 2},
               {ARGUMENT_POINTER, true, 8, .block_size = 8},
               "a %d b\n",
               {ARGUMENT_INT, .integer = 12}};
    const struct {
        Call call;
        Argument count;
        Argument size;
    } allocate = {{"calloc", RETURNS_ARRAY, .array_size = 4, .argument_count = 2},
                  {ARGUMENT_INT, .integer = 1},
                  {ARGUMENT_INT, .integer = 4}};
    queue(fd, MESSAGE_CALL, &print, sizeof print);
    queue(fd, MESSAGE_CALL, &allocate, sizeof allocate);
    queue(fd, MESSAGE_FINISH, NULL, 0);
    queue(fd, MESSAGE_REPLY, "1\n2\n", 4);
}

static void rehearse_console(void) {
    char word[64];
    int number = 0;
    if (scanf("%63s%*[^ \n]", word) == 1 && scanf("%d", &number) == 1) { // NOLINT(cert-err34-c)
        printf("%s %ld\n", word, strtol(word, NULL, 10));
        puts(word);
        putchar('\n');
    }
}

void rehearse_case(void) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) {
        return;
    }
    FILE *const streams[] = {stdin, stdout, stderr};
    queue_rehearsal(ends[0]);
    channel_open(ends[1]);
    console_open();
    fix_seed(0);
    serve_calls(dlopen("libc.so.6", RTLD_LAZY));
    rehearse_console();
    say_goodbye();
    fclose(stdin);
    fclose(stdout);
    fclose(stderr);
    stdin = streams[0];
    stdout = streams[1];
    stderr = streams[2];
    close(ends[0]);
    close(ends[1]);
}
