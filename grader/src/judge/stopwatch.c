#include "judge/stopwatch.h"

#include "base/files.h"
#include "base/list.h"
#include "base/session.h"
#include "model/plan.h"

#include <unistd.h>

enum { FEWEST_TICKS = 10, SHORTEST_TICK = 10000, LONGEST_TICK = 250000 };

/* How long a deadlock must last, since a wait that has a time limit looks the same. */
enum { SHARE_OF_DEADLOCK = 20, SHORTEST_DEADLOCK = 3 * G_USEC_PER_SEC };

typedef struct {
    bool has_processes; /* Then one may have stopped another, and that is waiting too. */
    bool are_asleep;
    bool awaits_judge, awaits_another, awaits_clock; /* Some thread does, if the kernel tells. */
    gint64 computed;                                 /* With the processes that have ended. */
} Sighting;

static void add_thread(Sighting *sighting, pid_t pid, pid_t thread) {
    ProcessSighting seen = {.state = 'Z'};
    sight_process(pid, thread, &seen);
    g_autofree char *wait = read_process_file(pid, thread, "wchan");
    sighting->are_asleep &=
        seen.state == 'S' || seen.state == 'Z' || (seen.state == 'T' && sighting->has_processes);
    sighting->awaits_judge |= g_str_has_prefix(wait, "unix_stream_");
    sighting->awaits_another |= g_regex_match_simple(
        "futex|pipe_|wait_for_partner|sigsuspend|pause|unix_stream_", wait, 0, 0);
    sighting->awaits_clock |= strstr(wait, "nanosleep") != NULL;
}

static void add_session(Sighting *sighting, pid_t session) {
    g_autoptr(GPtrArray) members = list_session(session);
    FOR_EACH (const ProcessSighting, member, members) {
        g_autofree char *folder = g_strdup_printf("/proc/%d/task", member->pid);
        g_auto(GStrv) threads = list_folder(folder);
        sighting->computed += member->computed;
        FOR_EACH_TEXT (thread, threads) {
            add_thread(sighting, member->pid, (pid_t)g_ascii_strtoll(thread, NULL, 10));
        }
    }
}

static pid_t session_of(const char *host) {
    g_autofree char *path = g_strconcat(host, SESSION_SUFFIX, NULL);
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) ? (pid_t)g_ascii_strtoll(text, NULL, 10)
                                                        : 0;
}

/* Processes that cannot be seen pass for asleep, so that the time still runs out. */
static Sighting look(const Stopwatch *watch) {
    Sighting sighting = {watch->has_processes, .are_asleep = true};
    const pid_t host = session_of(watch->host);
    if (host > 0) {
        add_session(&sighting, host);
    }
    if (watch->is_of_whole_test) {
        add_session(&sighting, getsid(0));
    }
    return sighting;
}

Stopwatch stopwatch_of_waiting(const char *host, double seconds) {
    const gint64 limit = (gint64)(seconds * G_USEC_PER_SEC);
    const gint64 tick = CLAMP(limit / FEWEST_TICKS, SHORTEST_TICK, LONGEST_TICK);
    return (Stopwatch){host, .left = limit, .tick = tick, .until_look = tick};
}

Stopwatch stopwatch_of_case(const char *host, double seconds, bool has_processes) {
    Stopwatch watch = stopwatch_of_waiting(host, seconds);
    watch.has_processes = has_processes;
    watch.longest_stalemate =
        has_processes ? MAX(watch.left / SHARE_OF_DEADLOCK, SHORTEST_DEADLOCK) : 2 * watch.tick;
    return watch;
}

Stopwatch stopwatch_of_test(const char *host, double seconds) {
    Stopwatch watch = stopwatch_of_waiting(host, seconds);
    watch.is_of_whole_test = true;
    watch.computed = look(&watch).computed;
    return watch;
}

/* A process that has answered meanwhile may sleep, but it is waiting for the judge. */
static void count_tick(Stopwatch *watch, struct pollfd *events, int count) {
    const Sighting sighting = look(watch);
    const gint64 waited = sighting.are_asleep && poll(events, count, 0) == 0 ? watch->tick : 0;
    const gint64 computed = watch->is_of_whole_test ? sighting.computed - watch->computed : 0;
    const bool is_stuck = watch->has_processes ? sighting.awaits_another && !sighting.awaits_clock
                                               : sighting.awaits_judge;
    watch->stalemate = waited > 0 && is_stuck ? watch->stalemate + waited : 0;
    const bool is_hopeless =
        watch->longest_stalemate > 0 && watch->stalemate >= watch->longest_stalemate;
    watch->left -= is_hopeless ? watch->left : MAX(waited, computed);
    watch->computed = MAX(watch->computed, sighting.computed);
    watch->until_look = watch->tick;
}

bool stopwatch_await_any(Stopwatch *watch, struct pollfd *events, int count) {
    while (watch->left > 0) {
        const gint64 start = g_get_monotonic_time();
        if (poll(events, count, (int)(watch->until_look / 1000)) > 0) {
            watch->until_look -= MIN(watch->until_look, g_get_monotonic_time() - start);
            watch->stalemate = 0;
            return true;
        }
        count_tick(watch, events, count);
    }
    return false;
}

bool stopwatch_await(Stopwatch *watch, struct pollfd event) {
    return stopwatch_await_any(watch, &event, 1);
}
