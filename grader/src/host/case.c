#include "host/case.h"

#include "host/channel.h"
#include "host/clock.h"
#include "host/console.h"
#include "host/criterion/heap.h"
#include "host/criterion/runner.h"
#include "host/fixture.h"
#include "host/library_writes.h"
#include "host/loading.h"
#include "host/openings.h"
#include "host/processes.h"
#include "host/stack.h"
#include "host/trace.h"
#include "host/workspace.h"

#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <unistd.h>

static bool frees_kept; /* As the Start asks. */

/* A fault happens again when this returns, where Valgrind can report it; the others are resent. */
static void flush_and_die(int number, siginfo_t *origin, void *context __attribute__((unused))) {
    trace_stop(number == SIGXCPU ? TRACE_CUT : TRACE_CRASH);
    channel_flush();
    if (has_refused_allocation()) { /* Then even a crash has its leaks counted. */
        release_streams();
    }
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
    static char setting[32];
    snprintf(setting, sizeof setting, "EXAM_SEED=%u", seed);
    putenv(setting);
    clock_start(seed);
}

static void *load_or_fail(const char *path, bool is_test_code) {
    void *library = load_object(path, is_test_code);
    if (library == NULL) {
        char complaint[512];
        snprintf(complaint, sizeof complaint, "could not be loaded: %s", dlerror());
        fixture_fail(complaint);
    }
    return library;
}

static void *load_code(const Start *start, const int *preloads, int count) {
    char path[NAME_SIZE + 16];
    void *loaded[MAX_PRELOADS];
    for (int i = 0; i < count; i++) {
        snprintf(path, sizeof path, "/proc/self/fd/%d", preloads[i]);
        loaded[i] = load_or_fail(path, i < (int)start->fixtures);
        if (start->has_processes && i >= (int)start->fixtures) {
            keep_stand_ins(preloads[i]);
        }
        close(preloads[i]);
    }
    snprintf(path, sizeof path, "./%s", start->library);
    void *library = load_or_fail(path, false);
    check_library_writes(library);
    rebind_to_fixtures(library, loaded, (int)start->fixtures);
    return library;
}

/* The rest of exit() would only cost time. */
static void say_goodbye(int status, void *unused __attribute__((unused))) {
    run_destructors();
    console_flush();
    if (frees_kept && !is_child()) {
        release_streams();
        free_what_globals_keep();
    }
    stack_map_close();
    _exit(status);
}

void prepare_endings(void) {
    on_exit(say_goodbye, NULL);
}

void prepare_case(int channel, uint32_t seed) {
    channel_open(channel);
    console_open();
    fix_seed(seed);
    flush_on_any_ending();
}

bool move_to_memory(int fd) {
    const int copy = memfd_create("preload", 0);
    ssize_t size = 0;
    for (off_t offset = 0; (size = sendfile(copy, fd, &offset, 1 << 24)) > 0;) {
    }
    return size == 0 && dup2(copy, fd) == fd && close(copy) == 0;
}

/* No student code has run yet, so none can cause this failure or imitate it. */
static void require(bool done, const char *action) {
    if (!done) {
        dprintf(READY_FD, "cannot %s: %s\n", action, strerror(errno));
        _exit(1);
    }
}

_Noreturn void run_case(const Start *start, const int *fds, int fd_count) {
    prctl(PR_SET_DUMPABLE, 1, 0, 0, 0); /* Or /proc/self/fd would be out of its own reach. */
    prctl(PR_SET_PDEATHSIG, SIGKILL, 0, 0, 0);
    fd_count -= start->has_processes ? 2 : 0;
    for (int i = 1; i < fd_count; i++) {
        require(move_to_memory(fds[i]), "copy a fixture");
    }
    prepare_case(fds[0], start->seed);
    processes_start(start->has_processes);
    if (start->has_processes) {
        console_write_to(fds + fd_count);
    }
    const char *failure = restrict_process(start->cpu_seconds, start->has_processes);
    require(failure == NULL, failure);
    require(write(READY_FD, "", 1) == 1, "reach the supervisor");
    if (start->is_first) {
        workspace_empty();
    }
    watch_openings();
    frees_kept = start->frees_kept;
    void *library = load_code(start, fds + 1, fd_count - 1);
    void *suites = start->is_plain ? load_or_fail("./" PLAIN_LIBRARY, true) : NULL;
    if (!workspace_enter()) {
        fixture_fail("has no folder to work in");
    }
    pace_start(start);
    trace_start(start->traced_events);
    if (suites != NULL) {
        run_plain_test(dlsym(suites, CONTENTS));
    } else {
        serve_calls(library);
    }
    exit(0);
}
