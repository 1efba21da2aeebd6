#include "host/case.h"

#include "host/channel.h"

#include <signal.h>
#include <sys/time.h>
#include <valgrind/valgrind.h>

enum { TICK_MICROSECONDS = 80000 };

static struct {
    uint32_t variant;
    uint32_t most_steps;
    uint32_t steps;
    uint64_t turns; /* So that no two turns leave memory the same: see loop_detector.c. */
    volatile sig_atomic_t ticks;
} pace;

/* A turn that sees two ticks has lasted at least from one to the other. */
static void tick(int number __attribute__((unused))) {
    if (++pace.ticks == 2) {
        raise(SIGXCPU);
    }
}

void pace_start(const Start *start) {
    pace.variant = start->variant;
    pace.most_steps = start->most_steps;
    pace_new_turn();
    if (start->has_processes) {
        return; /* Its time is the warden's to count, and another may end its loop. */
    }
    if (start->is_hurried) {
        const struct timeval period = {.tv_usec = TICK_MICROSECONDS};
        sigaction(SIGVTALRM,
                  &(struct sigaction){.sa_handler = tick, .sa_flags = SA_RESTART | SA_ONSTACK},
                  NULL);
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){period, period}, NULL);
    } else if (!RUNNING_ON_VALGRIND) {
        detect_endless_loops();
    }
}

void pace_new_turn(void) {
    pace.turns++;
    pace.steps = 0;
    pace.ticks = 0;
}

void pace_count(uint32_t steps) {
    pace.steps += steps;
    if (pace.most_steps > 0 && pace.steps > pace.most_steps) {
        pace.most_steps = 0;
        channel_abandon(PACKET_OVERRAN, "");
    }
}

int __slip_enter(void) {
    pace_count(1);
    return (int)pace.variant;
}

int __slip_step(void) {
    pace_count(1);
    return 1;
}

int __slip_see(int test, int is_true) {
    static bool was_seen[1 << 13];
    const int way = (int)((2U * test + is_true) % sizeof was_seen);
    pace_count(1);
    if (!was_seen[way]) {
        was_seen[way] = true;
        channel_send(PACKET_TELL, &way, sizeof way);
    }
    return is_true;
}
