/* A timer samples the registers. When they are the same twice, all writable memory is summed, and
 * the same sum at a later match is the proof, unless the kernel has had a say in between. */
#include "host/case.h"

#ifdef __x86_64__

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

enum { FIRST_MICROSECONDS = 30000, TICK_MICROSECONDS = 4000 };
enum { FEWEST_TICKS = 10, MOST_TICKS = 40, MOST_SUMS = 5, MOST_BYTES = 256 << 20 };

typedef struct {
    gregset_t general;
    struct _libc_fpxreg x87[8];
    struct _libc_xmmreg vector[16];
} Registers;

/* The handler's own memory, which is left out of the sum. */
static struct {
    Registers registers;
    int ticks;    /* Since those were noted, or memory was summed. */
    uint64_t sum; /* 0 if there is none. */
    int sums;
    struct timeval system_time;
    char map[32768];
} own;

static uint64_t add_range(uint64_t sum, uintptr_t start, uintptr_t end, const stack_t *stack) {
    for (uintptr_t place = start; place < end; place += sizeof(uint64_t)) {
        if (place - (uintptr_t)&own >= sizeof own &&
            place - (uintptr_t)stack->ss_sp >= stack->ss_size) {
            sum = (sum ^ *(const uint64_t *)place) * UINT64_C(0x9E3779B97F4A7C15);
            sum ^= sum >> 32;
        }
    }
    return sum;
}

/* The host replaces libc's functions for files, so these are bare system calls. */
static bool read_map(void) {
    const long fd = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY);
    size_t used = 0;
    long size = 0;
    while ((size = syscall(SYS_read, fd, own.map + used, sizeof own.map - 1 - used)) > 0) {
        used += size;
    }
    own.map[used] = '\0';
    syscall(SYS_close, fd);
    return size == 0 && used < sizeof own.map - 1;
}

/* 0 if it cannot be done. */
static uint64_t sum_memory(const stack_t *stack) {
    uint64_t sum = 1;
    uintptr_t bytes = 0;
    if (!read_map()) {
        return 0;
    }
    for (char *line = own.map; *line != '\0'; line = strchr(line, '\n') + 1) {
        const uintptr_t start = strtoull(line, &line, 16);
        const uintptr_t end = strtoull(line + 1, &line, 16);
        bytes += line[2] == 'w' ? end - start : 0;
        if (bytes > MOST_BYTES || (line[2] == 'w' && line[4] != 'p')) {
            return 0;
        }
        sum = line[2] == 'w' ? add_range(sum, start, end, stack) : sum;
    }
    return sum;
}

static struct timeval system_time(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_stime;
}

/* The code has made no system call to speak of, and waits for no alarm. */
static bool is_left_alone(void) {
    struct itimerval alarm;
    const struct timeval now = system_time();
    getitimer(ITIMER_REAL, &alarm);
    return !timerisset(&alarm.it_value) && !timercmp(&now, &own.system_time, !=);
}

static void sample(const ucontext_t *state) {
    Registers now = {0};
    memcpy(now.general, state->uc_mcontext.gregs, (REG_EFL + 1) * sizeof(greg_t));
    memcpy(now.x87, state->uc_mcontext.fpregs->_st, sizeof now.x87);
    memcpy(now.vector, state->uc_mcontext.fpregs->_xmm, sizeof now.vector);
    const bool is_back = memcmp(&now, &own.registers, sizeof now) == 0;
    own.ticks++;
    if (is_back && (own.sum == 0 || own.ticks >= FEWEST_TICKS)) {
        const bool is_alone = is_left_alone();
        const uint64_t sum = sum_memory(&state->uc_stack);
        if (is_alone && sum != 0 && sum == own.sum) {
            raise(SIGXCPU);
        }
        if (sum == 0 || ++own.sums == MOST_SUMS || (own.sum != 0 && sum != own.sum)) {
            signal(SIGVTALRM, SIG_IGN); /* Its time is its own: look no more. */
        }
        own.sum = sum;
        own.ticks = 0;
        own.system_time = system_time();
    } else if (own.ticks > (own.sum == 0 ? FEWEST_TICKS : MOST_TICKS) ||
               own.registers.general[REG_RIP] == 0) {
        own.registers = now;
        own.ticks = 0;
        own.sum = 0;
    }
}

static void on_tick(int number __attribute__((unused)), siginfo_t *origin __attribute__((unused)),
                    void *context) {
    const int cause = errno;
    sample(context);
    errno = cause;
}

void detect_endless_loops(void) {
    const struct sigaction action = {.sa_sigaction = on_tick,
                                     .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaction(SIGVTALRM, &action, NULL);
    setitimer(ITIMER_VIRTUAL,
              &(struct itimerval){{.tv_usec = TICK_MICROSECONDS}, {.tv_usec = FIRST_MICROSECONDS}},
              NULL);
}

#else

void detect_endless_loops(void) {
}

#endif
