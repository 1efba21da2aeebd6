/* These definitions take the place of libc's (see exports.list). */
#include "host/clock.h"

#include "host/channel.h"
#include "host/loading.h"
#include "host/processes.h"

#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#define SECOND INT64_C(1000000)
#define EPOCH INT64_C(1600000000)

/* In microseconds. */
static struct {
    uint32_t seed;
    int64_t elapsed;
    int64_t slept;
} state;

void clock_start(uint32_t seed) {
    state.seed = seed;
    state.elapsed = 0;
}

void clock_note_activity(void) {
    state.slept = 0;
}

/* Each reading takes a little time, so that a loop that waits for the clock ends. */
static int64_t now(void) {
    state.elapsed += 100;
    return (EPOCH + state.seed) * SECOND + state.elapsed;
}

static int doze(double seconds) {
    if (seconds > SLEEP_LIMIT_SECONDS - (double)state.slept / SECOND) {
        channel_abandon(PACKET_OVERSLEPT, "");
    }
    state.slept += (int64_t)(seconds * SECOND);
    state.elapsed += (int64_t)(seconds * SECOND);
    return 0;
}

#define REAL_WITH_PROCESSES(function, ...)                                                         \
    if (has_processes())                                                                           \
    return LIBC(function)(__VA_ARGS__)

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
time_t time(time_t *result) {
    REAL_WITH_PROCESSES(time, result);
    const time_t seconds = now() / SECOND;
    if (result != NULL) {
        *result = seconds;
    }
    return seconds;
}

clock_t clock(void) {
    REAL_WITH_PROCESSES(clock);
    return now() - (EPOCH + state.seed) * SECOND + state.seed;
}

int clock_gettime(clockid_t which, struct timespec *result) {
    REAL_WITH_PROCESSES(clock_gettime, which, result);
    const int64_t moment = now();
    *result = (struct timespec){moment / SECOND, moment % SECOND * 1000};
    return 0;
}

int gettimeofday(struct timeval *result, void *zone) {
    REAL_WITH_PROCESSES(gettimeofday, result, zone);
    const int64_t moment = now();
    *result = (struct timeval){moment / SECOND, moment % SECOND};
    return 0;
}

pid_t getpid(void) {
    REAL_WITH_PROCESSES(getpid);
    return 1000 + state.seed % 30000;
}

unsigned sleep(unsigned seconds) {
    REAL_WITH_PROCESSES(sleep, seconds);
    return doze(seconds);
}

int usleep(useconds_t microseconds) {
    REAL_WITH_PROCESSES(usleep, microseconds);
    return doze((double)microseconds / SECOND);
}

int nanosleep(const struct timespec *duration, struct timespec *left) {
    REAL_WITH_PROCESSES(nanosleep, duration, left);
    return doze((double)duration->tv_sec + (double)duration->tv_nsec / 1e9);
}

int pause(void) {
    REAL_WITH_PROCESSES(pause);
    channel_abandon(PACKET_OVERSLEPT, "");
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
