#include "judge/stopwatch.h"

#include "base/files.h"
#include "base/list.h"
#include "model/plan.h"

#include <unistd.h>

enum { FEWEST_TICKS = 10, SHORTEST_TICK = 10000, LONGEST_TICK = 250000 };

/* The fields of /proc/<pid>/stat, counted from the one after the name. */
enum { STATE = 0, FIRST_TIME = 11, LAST_TIME = 14 };

typedef struct {
    bool are_asleep;
    bool awaits_judge;
    gint64 computed; /* With the processes that have ended. */
} Sighting;

static void add_process(Sighting *sighting, const char *pid) {
    g_autofree char *path = g_strconcat("/proc/", pid, "/stat", NULL);
    g_autofree char *text = NULL;
    const char *rest = g_file_get_contents(path, &text, NULL, NULL) ? g_strrstr(text, ") ") : NULL;
    g_auto(GStrv) fields = g_strsplit(rest != NULL ? rest + 2 : "", " ", -1);
    if (g_strv_length(fields) <= LAST_TIME) {
        return;
    }
    sighting->are_asleep &= *fields[STATE] == 'S' || *fields[STATE] == 'Z';
    g_autofree char *wait_path = g_strconcat("/proc/", pid, "/wchan", NULL);
    g_autofree char *wait = NULL;
    sighting->awaits_judge |=
        g_file_get_contents(wait_path, &wait, NULL, NULL) && g_str_has_prefix(wait, "unix_stream_");
    for (int i = FIRST_TIME; i <= LAST_TIME; i++) {
        sighting->computed +=
            g_ascii_strtoll(fields[i], NULL, 10) * G_USEC_PER_SEC / sysconf(_SC_CLK_TCK);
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
    const pid_t host = session_of(watch->host);
    const pid_t judge = watch->is_of_whole_test ? getsid(0) : host;
    Sighting sighting = {.are_asleep = true};
    g_auto(GStrv) names = list_folder("/proc");
    FOR_EACH_TEXT (name, names) {
        const pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
        const pid_t session = pid > 0 && pid != getpid() ? getsid(pid) : 0;
        if (session > 0 && (session == host || session == judge)) {
            add_process(&sighting, name);
        }
    }
    return sighting;
}

Stopwatch stopwatch_of_waiting(const char *host, double seconds) {
    const gint64 limit = (gint64)(seconds * G_USEC_PER_SEC);
    const gint64 tick = CLAMP(limit / FEWEST_TICKS, SHORTEST_TICK, LONGEST_TICK);
    return (Stopwatch){host, .left = limit, .tick = tick, .until_look = tick};
}

Stopwatch stopwatch_of_test(const char *host, double seconds) {
    Stopwatch watch = stopwatch_of_waiting(host, seconds);
    watch.is_of_whole_test = true;
    watch.computed = look(&watch).computed;
    return watch;
}

/* A process that has answered meanwhile may sleep, but it is waiting for the judge. */
static void count_tick(Stopwatch *watch, struct pollfd event) {
    const Sighting sighting = look(watch);
    const gint64 waited = sighting.are_asleep && poll(&event, 1, 0) == 0 ? watch->tick : 0;
    const gint64 computed = watch->is_of_whole_test ? sighting.computed - watch->computed : 0;
    watch->stalemates = waited > 0 && sighting.awaits_judge ? watch->stalemates + 1 : 0;
    watch->left -=
        watch->ends_stalemates && watch->stalemates > 1 ? watch->left : MAX(waited, computed);
    watch->computed = MAX(watch->computed, sighting.computed);
    watch->until_look = watch->tick;
}

bool stopwatch_await(Stopwatch *watch, struct pollfd event) {
    while (watch->left > 0) {
        const gint64 start = g_get_monotonic_time();
        if (poll(&event, 1, (int)(watch->until_look / 1000)) > 0) {
            watch->until_look -= MIN(watch->until_look, g_get_monotonic_time() - start);
            return true;
        }
        count_tick(watch, event);
    }
    return false;
}
