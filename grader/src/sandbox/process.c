#include "sandbox/process.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20, FIRST_FD = 3, MAX_FDS = 8, TRUSTED_SECONDS = 900 };

static void place_descriptors(const Launch *launch) {
    int copies[MAX_FDS];
    for (int i = 0; i < launch->fd_count; i++) {
        copies[i] = fcntl(launch->fds[i], F_DUPFD, FIRST_FD + MAX_FDS);
    }
    const int nothing = open("/dev/null", O_RDWR);
    dup2(nothing, STDIN_FILENO);
    dup2(launch->output > 0 ? launch->output : nothing, STDOUT_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    for (int i = 0; i < launch->fd_count; i++) {
        dup2(copies[i], FIRST_FD + i);
    }
    closefrom(FIRST_FD + launch->fd_count);
}

/* What the grader's own caller ignored or blocked must not change how a program behaves. */
static void reset_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    for (int number = 1; number < SIGSYS; number++) {
        signal(number, SIG_DFL);
    }
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static G_GNUC_NORETURN void become(const Launch *launch, const char *program, pid_t parent) {
    setsid();
    reset_signals();
    place_descriptors(launch);
    if (launch->folder != NULL && chdir(launch->folder) != 0) {
        perror(launch->folder);
        _exit(127);
    }
    if (launch->prepare != NULL) {
        launch->prepare();
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL); /* After `prepare`, since a change of user clears it. */
    if (getppid() == parent) {
        execve(program, (char **)launch->argv,
               launch->environment != NULL ? (char **)launch->environment : environ);
        perror(program);
    }
    _exit(127);
}

GPid process_start(const Launch *launch, GError **error) {
    const char *name = launch->argv[0];
    g_autofree char *program = strchr(name, '/') ? g_strdup(name) : g_find_program_in_path(name);
    if (program == NULL) {
        set_error(error, "%s is not installed", name);
        return -1;
    }
    g_assert(launch->fd_count <= MAX_FDS);
    const pid_t parent = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        become(launch, program, parent);
    }
    if (pid < 0) {
        set_system_error(error, "cannot start %s", name);
    }
    return pid;
}

int process_stop(GPid pid) {
    int status = 0;
    kill(pid, SIGKILL);
    kill(-pid, SIGKILL);
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

void tool_result_clear(ToolResult *result) {
    g_clear_pointer(&result->output, g_free);
}

/* Returns false if the time ran out before the output ended. */
static bool collect_output(int fd, int seconds, GString *output) {
    const gint64 deadline = g_get_monotonic_time() + (gint64)seconds * G_USEC_PER_SEC;
    for (gint64 left; (left = deadline - g_get_monotonic_time()) > 0;) {
        struct pollfd readable = {.fd = fd, .events = POLLIN};
        if (poll(&readable, 1, (int)(left / 1000) + 1) <= 0) {
            continue;
        }
        char chunk[16384];
        const ssize_t size = read(fd, chunk, sizeof chunk);
        if (size == 0) {
            return true;
        }
        if (size > 0 && output->len < OUTPUT_LIMIT) {
            g_string_append_len(output, chunk, size);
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
        if (collect_output(ends[0], seconds, output)) {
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

bool run_trusted(const char *const *argv, const char *folder, GError **error) {
    g_auto(ToolResult) result = {0};
    if (!process_run((Launch){.argv = argv, .folder = folder}, TRUSTED_SECONDS, &result, error)) {
        return false;
    }
    return result.succeeded ||
           set_error(error, "%s failed:\n%s", argv[0], g_strchomp(result.output));
}
