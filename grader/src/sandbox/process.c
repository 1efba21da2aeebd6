#include "sandbox/process.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20 };

/* In a child: where it says why it cannot start. It closes as the program starts, so that no
 * program can pass for a failure of the grader's. */
static int complaints = -1;

void process_require(bool done, const char *action) {
    if (!done) {
        dprintf(complaints, "cannot %s: %s", action, strerror(errno));
        _exit(127);
    }
}

static void place_descriptors(const Launch *launch) {
    const int nothing = open("/dev/null", O_RDWR);
    const int output = launch->output > 0 ? launch->output : nothing;
    const int last = FIRST_LAUNCH_FD + launch->fd_count;
    int fds[FIRST_LAUNCH_FD + MAX_LAUNCH_FDS + 1] = {nothing, output, output};
    for (int i = 0; i <= last; i++) {
        const int fd = i < FIRST_LAUNCH_FD ? fds[i]
                       : i < last          ? launch->fds[i - FIRST_LAUNCH_FD]
                                           : complaints;
        fds[i] = fcntl(fd, F_DUPFD, last + 1);
        process_require(fds[i] >= 0, "pass on a descriptor");
    }
    for (int i = 0; i <= last; i++) {
        dup3(fds[i], i, i == last ? O_CLOEXEC : 0);
    }
    complaints = last;
    closefrom(last + 1);
}

/* What the grader's own caller ignored must not change how a program behaves. */
static void reset_signals(void) {
    for (int number = 1; number <= SIGSYS; number++) {
        signal(number, SIG_DFL);
    }
}

static void die_with(pid_t parent, int number) {
    if (prctl(PR_SET_PDEATHSIG, number) != 0 || getppid() != parent) {
        _exit(127);
    }
}

static void become(const Launch *launch, const char *program, pid_t keeper, int link) {
    setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    process_require(launch->folder == NULL || chdir(launch->folder) == 0, "enter its folder");
    process_require(launch->warding == UNWARDED || warden_submit(link),
                    "have its processes watched, which takes Linux 5.5");
    if (launch->prepare != NULL) {
        launch->prepare();
    }
    die_with(keeper, SIGKILL); /* After `prepare`, since a change of user clears it. */
    execve(program, (char **)launch->argv,
           launch->environment != NULL ? (char **)launch->environment : environ);
    process_require(false, "execute it");
}

/* Returns the program's wait status, or that of a killed one if the keeper is told to stop. */
static int await_program(pid_t program) {
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigaddset(&awaited, SIGTERM);
    int status = SIGKILL;
    for (int number = 0; waitpid(program, &status, WNOHANG) == 0 && number != SIGTERM;) {
        number = sigwaitinfo(&awaited, NULL);
    }
    return status;
}

/* A signal on the parent's death reaches one process, and bubblewrap asks for its own too late for
 * a grader that is killed just then. So the keeper takes that signal, and kills the whole group. */
static G_GNUC_NORETURN void keep(const Launch *launch, const char *path, pid_t grader) {
    setsid();
    die_with(grader, SIGTERM);
    prctl(PR_SET_NAME, "keeper"); /* It must survive `killall examiner`. */
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    reset_signals();
    place_descriptors(launch);
    const pid_t keeper = getpid();
    int link[2] = {-1, -1};
    process_require(launch->warding == UNWARDED ||
                        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, link) == 0,
                    "reach its warden");
    const pid_t program = fork();
    process_require(program >= 0, "create a process");
    if (program == 0) {
        become(launch, path, keeper, link[1]);
    }
    setpgid(program, program);
    closefrom(dup2(link[0], 0) + 1);
    if (launch->warding != UNWARDED) {
        warden_serve(0, program, launch->warding);
    }
    const int status = await_program(program);
    signal(SIGCHLD, SIG_IGN); /* The wait below then lasts until the whole group is gone. */
    kill(-program, SIGKILL);
    while (waitpid(-program, NULL, 0) > 0) {
    }
    if (WIFSIGNALED(status)) {
        prctl(PR_SET_DUMPABLE, 0);
        raise(WTERMSIG(status));
        sigset_t others;
        sigfillset(&others);
        sigdelset(&others, WTERMSIG(status));
        sigprocmask(SIG_SETMASK, &others, NULL);
    }
    _exit(WEXITSTATUS(status));
}

/* The keeper starts with every signal blocked, so that it misses none. */
static pid_t start_keeper(const Launch *launch, const char *program, int complaints_end) {
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    const pid_t grader = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        complaints = complaints_end;
        keep(launch, program, grader);
    }
    sigprocmask(SIG_SETMASK, &usual, NULL);
    close(complaints_end);
    return pid;
}

GPid process_start(const Launch *launch, GError **error) {
    const char *name = launch->argv[0];
    g_autofree char *program = strchr(name, '/') ? g_strdup(name) : g_find_program_in_path(name);
    if (program == NULL) {
        set_error(error, "%s is not installed", name);
        return -1;
    }
    g_assert(launch->fd_count <= MAX_LAUNCH_FDS);
    int ends[2] = {-1, -1};
    char complaint[256] = "";
    pid_t pid = pipe2(ends, O_CLOEXEC) == 0 ? start_keeper(launch, program, ends[1]) : -1;
    if (pid < 0) {
        set_system_error(error, "cannot start %s", name);
    } else if (TEMP_FAILURE_RETRY(read(ends[0], complaint, sizeof complaint - 1)) > 0) {
        set_error(error, "%s did not start: %s", name, complaint);
        process_stop(pid);
        pid = -1;
    }
    close(ends[0]);
    return pid;
}

int process_stop(GPid pid) {
    int status = 0;
    kill(pid, SIGTERM);
    TEMP_FAILURE_RETRY(waitpid(pid, &status, 0));
    return status;
}

void tool_result_clear(ToolResult *result) {
    g_clear_pointer(&result->output, g_free);
}

/* However late the grader wakes, as it does if it was stopped, it counts one tick. */
bool collect_output(int fd, int seconds, bool only_a_line, GString *output) {
    enum { TICK_MILLISECONDS = 250 };
    for (gint64 left = seconds * G_TIME_SPAN_SECOND; left > 0;) {
        const gint64 start = g_get_monotonic_time();
        const int ready = poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, TICK_MILLISECONDS);
        left -= MIN(g_get_monotonic_time() - start, TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND);
        if (ready <= 0) {
            continue;
        }
        char chunk[16384];
        const ssize_t size = read(fd, chunk, sizeof chunk);
        if (size > 0 && output->len < OUTPUT_LIMIT) {
            g_string_append_len(output, chunk, size);
        }
        if (size == 0 || (size < 0 && errno != EINTR) ||
            (only_a_line && size > 0 && chunk[size - 1] == '\n')) {
            return true;
        }
    }
    return false;
}

bool process_run(Launch launch, int seconds, ToolResult *result, GError **error) {
    *result = (ToolResult){0};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        return set_system_error(error, "cannot start %s", launch.argv[0]);
    }
    launch.output = ends[1];
    const GPid pid = process_start(&launch, error);
    close(ends[1]);
    if (pid > 0) {
        GString *output = g_string_new(NULL);
        result->timed_out = !collect_output(ends[0], seconds, false, output);
        if (!result->timed_out) {
            waitid(P_PID, pid, &(siginfo_t){0}, WEXITED | WNOWAIT);
        }
        const int status = process_stop(pid);
        result->output = g_string_free(output, FALSE);
        result->succeeded = status == 0;
        result->exhausted = WIFSIGNALED(status) || WEXITSTATUS(status) > 128;
    }
    close(ends[0]);
    return pid > 0;
}
