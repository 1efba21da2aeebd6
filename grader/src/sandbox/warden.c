#include "sandbox/warden.h"

#include "base/list.h"
#include "base/session.h"
#include "host/protocol.h"

#include <errno.h>
#include <poll.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_TASKS = 256, TICK_MILLISECONDS = 50, HOST_APART = 2 };
#define MOST_BYTES (G_GINT64_CONSTANT(1) << 30)

#define FORKS TEXTS("fork", "vfork", "clone")
#define SIGNALS TEXTS("kill", "tkill", "tgkill", "rt_sigqueueinfo")

typedef struct {
    int listener;
    Warding warding;
    GHashTable *hosts; /* The processes from before the first test, which no test may touch. */
    gint64 computed;   /* By the whole session, at the last look. */
    gint64 time_left;  /* To the test. */
    bool was_warned;
} Warden;

typedef union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
} OneDescriptor;

bool warden_submit(int link) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int failure = seccomp_attr_set(filter, SCMP_FLTATR_API_SYSRAWRC, 1);
    for (int i = 0; i < 2; i++) {
        FOR_EACH_TEXT (name, i == 0 ? FORKS : SIGNALS) {
            const int call = seccomp_syscall_resolve_name(name);
            failure = failure == 0 && call >= 0 ? seccomp_rule_add(filter, SCMP_ACT_NOTIFY, call, 0)
                                                : failure;
        }
    }
    errno = -(failure != 0 ? failure : seccomp_load(filter));
    const int listener = errno == 0 ? seccomp_notify_fd(filter) : -1;
    OneDescriptor rights = {{CMSG_LEN(sizeof listener), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&rights.header), &listener, sizeof listener);
    const struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1},
                                   .msg_iovlen = 1,
                                   .msg_control = &rights,
                                   .msg_controllen = sizeof rights};
    return listener >= 0 && sendmsg(link, &message, 0) == 1 && close(listener) == 0;
}

static int receive_listener(int link) {
    OneDescriptor rights = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){&(char){0}, 1},
                             .msg_iovlen = 1,
                             .msg_control = &rights,
                             .msg_controllen = sizeof rights};
    int listener = -1;
    if (recvmsg(link, &message, 0) == 1 && rights.header.cmsg_type == SCM_RIGHTS) {
        memcpy(&listener, CMSG_DATA(&rights.header), sizeof listener);
    }
    return listener;
}

/* ---- The test's processes ---- */

static bool is_host(const Warden *warden, pid_t pid) {
    return warden->hosts == NULL || g_hash_table_contains(warden->hosts, GINT_TO_POINTER(pid));
}

/* Returns how many are still alive. */
static int signal_all(const Warden *warden, int number) {
    g_autoptr(GPtrArray) members = list_session(getpid());
    int alive = 0;
    FOR_EACH (const ProcessSighting, member, members) {
        if (!is_host(warden, member->pid) && (member->state != 'Z' || member->threads > 1)) {
            alive += kill(member->pid, number) == 0;
        }
    }
    return alive;
}

/* No fork is granted meanwhile, so this ends. */
static void end_all(const Warden *warden) {
    while (signal_all(warden, SIGKILL) > 0) {
        g_usleep(200);
    }
}

static int count_tasks(const Warden *warden) {
    g_autoptr(GPtrArray) members = list_session(getpid());
    int tasks = 0;
    FOR_EACH (const ProcessSighting, member, members) {
        tasks += is_host(warden, member->pid) ? 0 : member->threads;
    }
    return tasks;
}

/* Forks share most of their pages. To count each once is slow, and so is done only if it matters.
 */
static bool takes_too_much(const Warden *warden, const GPtrArray *members, bool counts_once) {
    gint64 bytes = 0;
    FOR_EACH (const ProcessSighting, member, members) {
        g_autofree char *sums =
            counts_once ? read_process_file(member->pid, 0, "smaps_rollup") : NULL;
        const char *share = sums != NULL ? strstr(sums, "\nPss:") : NULL;
        if (!is_host(warden, member->pid)) {
            bytes += share != NULL ? g_ascii_strtoll(share + strlen("\nPss:"), NULL, 10) << 10
                                   : member->bytes;
        }
    }
    return bytes > MOST_BYTES && (counts_once || takes_too_much(warden, members, true));
}

/* The time of a process that nobody waits for goes with it, so only increases are counted. */
static void look(Warden *warden) {
    g_autoptr(GPtrArray) members = list_session(getpid());
    gint64 computed = 0;
    FOR_EACH (const ProcessSighting, member, members) {
        computed += member->computed;
    }
    warden->time_left -= MAX(0, computed - warden->computed);
    warden->computed = computed;
    if (takes_too_much(warden, members, false) || warden->time_left < -G_USEC_PER_SEC) {
        end_all(warden);
    } else if (warden->time_left < 0 && !warden->was_warned) {
        warden->was_warned = true;
        signal_all(warden, SIGXCPU);
    }
}

static void turn_to_next_test(Warden *warden, int seconds) {
    if (warden->hosts == NULL) {
        g_autoptr(GPtrArray) members = list_session(getpid());
        warden->hosts = g_hash_table_new(NULL, NULL);
        FOR_EACH (const ProcessSighting, member, members) {
            g_hash_table_add(warden->hosts, GINT_TO_POINTER(member->pid));
        }
    }
    end_all(warden);
    look(warden);
    warden->time_left = seconds > 0 ? (gint64)seconds * G_USEC_PER_SEC : G_MAXINT64;
    warden->was_warned = false;
}

/* ---- Their calls ---- */

/* As the first argument of kill: a process, or a group if it is not above 0. */
static bool may_signal(const Warden *warden, pid_t sender, pid_t target) {
    if (warden->warding == WARDED_APART) {
        return target < -1 || target == 0 || target > HOST_APART;
    }
    const pid_t group = target > 0 ? getpgid(target) : target == 0 ? getpgid(sender) : -target;
    g_autoptr(GPtrArray) members = list_session(getpid());
    bool is_tests = false;
    FOR_EACH (const ProcessSighting, member, members) {
        if (member->group == group && is_host(warden, member->pid)) {
            return false;
        }
        is_tests |= member->group == group;
    }
    return is_tests && target != -1;
}

/* Returns 0 to let the call go on, or else its errno. Another's process seems not to exist. */
static int rule_on(Warden *warden, const struct seccomp_notif *request) {
    const pid_t sender = (pid_t)request->pid;
    const pid_t target = (pid_t)request->data.args[0];
    bool forks = false;
    FOR_EACH_TEXT (name, FORKS) {
        forks |= request->data.nr == seccomp_syscall_resolve_name(name);
    }
    if (!is_host(warden, sender)) {
        return forks ? (count_tasks(warden) < MOST_TASKS ? 0 : EAGAIN)
               : may_signal(warden, sender, target) ? 0
                                                    : ESRCH;
    }
    if (!forks && target >= WARDEN_ID) {
        turn_to_next_test(warden, target - WARDEN_ID);
    }
    return 0;
}

static void answer(Warden *warden) {
    struct seccomp_notif request = {0};
    if (ioctl(warden->listener, SECCOMP_IOCTL_NOTIF_RECV, &request) == 0) {
        const int refusal = rule_on(warden, &request);
        ioctl(warden->listener, SECCOMP_IOCTL_NOTIF_SEND,
              &(struct seccomp_notif_resp){request.id, .error = -refusal,
                                           .flags = refusal == 0 ? SECCOMP_USER_NOTIF_FLAG_CONTINUE
                                                                 : 0});
    }
}

static bool is_running(pid_t program) {
    siginfo_t change = {0};
    return waitid(P_PID, program, &change, WEXITED | WNOHANG | WNOWAIT) == 0 && change.si_pid == 0;
}

void warden_serve(int link, int program, Warding warding) {
    Warden warden = {receive_listener(link), warding, .time_left = G_MAXINT64};
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTERM); /* It stays pending, for the keeper. */
    struct pollfd events[] = {{signalfd(-1, &stop, 0), POLLIN, 0}, {warden.listener, POLLIN, 0}};
    gint64 looked = 0;
    while (is_running(program) && poll(events, 2, TICK_MILLISECONDS) >= 0 &&
           events[0].revents == 0) {
        if (events[1].revents & POLLIN) {
            answer(&warden);
        }
        if (g_get_monotonic_time() - looked >= TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND) {
            look(&warden);
            looked = g_get_monotonic_time();
        }
    }
    close(warden.listener);
    end_all(&warden);
}
