/* The host: started once for a submission, in the sandbox, with or without Valgrind. It takes one
 * connection at a time from the judge, forks a process for the case, and reports how that ended.
 * The process is killed as soon as the judge hangs up. */
#include "host/case.h"
#include "host/criterion/runner.h"
#include "host/loading.h"
#include "host/processes.h"
#include "host/stack.h"
#include "host/workspace.h"

#include <dlfcn.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

enum { MAX_FDS = 3 + MAX_PRELOADS, WATCH_MILLISECONDS = 50, MOST_STOPS = 100 };

/* Returns how many descriptors came with it, or 0. */
static int receive_start(int connection, Start *start, int *fds) {
    _Alignas(struct cmsghdr) char space[CMSG_SPACE(MAX_FDS * sizeof(int))];
    struct msghdr message = {.msg_iov = &(struct iovec){start, sizeof *start},
                             .msg_iovlen = 1,
                             .msg_control = space,
                             .msg_controllen = sizeof space};
    if (recvmsg(connection, &message, MSG_WAITALL) != sizeof *start || !CMSG_FIRSTHDR(&message)) {
        return 0;
    }
    const struct cmsghdr *rights = CMSG_FIRSTHDR(&message);
    const size_t size = rights->cmsg_len - CMSG_LEN(0);
    memcpy(fds, CMSG_DATA(rights), size);
    return size / sizeof(int);
}

/* The judge does not count the time for which a process is stopped, so one that stops itself would
 * never end. Returns whether it was stopped. */
static bool resume_if_stopped(pid_t pid) {
    siginfo_t change = {0};
    return waitid(P_PID, pid, &change, WSTOPPED | WNOHANG) == 0 && change.si_pid == pid &&
           kill(pid, SIGCONT) == 0;
}

static void wake(int number __attribute__((unused))) {
}

/* Orphans come here, and the end of a child cuts a wait short. */
static void prepare_for_processes(unsigned cpu_seconds) {
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = wake, .sa_flags = SA_RESTART}, NULL);
    kill(WARDEN_ID + (int)cpu_seconds, 0);
}

/* It reaps the orphans on the way. */
static bool has_ended(pid_t pid) {
    for (siginfo_t end = {0};
         waitid(P_ALL, 0, &end, WEXITED | WNOHANG | WNOWAIT) == 0 && end.si_pid != 0;
         end.si_pid = 0) {
        if (end.si_pid == pid) {
            return true;
        }
        waitpid(end.si_pid, NULL, 0);
    }
    return false;
}

/* `lifeline` hangs up when the case process ends, unless it has children. */
static Ending await_ending(pid_t pid, int connection, int lifeline, bool has_children) {
    struct pollfd events[] = {{connection, POLLIN, 0}, {has_children ? -1 : lifeline, 0, 0}};
    for (int stops = 0; stops < MOST_STOPS && !(has_children && has_ended(pid)) &&
                        poll(events, 2, WATCH_MILLISECONDS) <= 0 &&
                        workspace_size() < 2 * WORKSPACE_LIMIT;) {
        stops += resume_if_stopped(pid);
    }
    kill(pid, SIGKILL);
    Ending ending = {0};
    struct rusage usage;
    wait4(pid, &ending.status, 0, &usage);
    ending.cpu_milliseconds = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                              (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
    if (has_children) {
        kill(WARDEN_ID, 0);
        while (wait(NULL) > 0) {
        }
    }
    if (workspace_size() >= WORKSPACE_LIMIT) {
        ending.status = SIGXFSZ;
        workspace_empty();
    }
    return ending;
}

static bool is_ready(int lifeline) {
    char complaint[256] = "a test ended before it was ready\n";
    const ssize_t size = read(lifeline, complaint, sizeof complaint - 1);
    if (complaint[0] != '\0') {
        fprintf(stderr, "%.*s", size > 0 ? (int)size : (int)sizeof complaint, complaint);
    }
    return complaint[0] == '\0';
}

/* If the case cannot start, the judge hears nothing and reports the grader's own fault. */
static void supervise(int connection) {
    Start start;
    int fds[MAX_FDS];
    int lifeline[2];
    const int fd_count = receive_start(connection, &start, fds);
    if (fd_count == 0 || pipe(lifeline) != 0) {
        return;
    }
    if (start.has_processes) {
        prepare_for_processes(start.cpu_seconds);
    }
    const pid_t pid = fork();
    if (pid == 0) {
        dup2(lifeline[1], READY_FD); /* Which closes the listener. */
        close(connection);
        close(lifeline[0]);
        close(lifeline[1]);
        run_case(&start, fds, fd_count);
    }
    close(lifeline[1]);
    for (int i = 0; i < fd_count; i++) {
        close(fds[i]);
    }
    if (is_ready(lifeline[0])) {
        send(connection, "", 1, MSG_NOSIGNAL);
        const Ending ending = await_ending(pid, connection, lifeline[0], start.has_processes);
        send(connection, &ending, sizeof ending, MSG_NOSIGNAL);
    }
    close(lifeline[0]);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--try") == 0) { /* Whether it can run on this system. */
        return 0;
    }
    if (argc > 4 && strcmp(argv[1], "--main") == 0) {
        run_as_program(argc - 2, argv + 2);
    }
    dlopen("libm.so.6", RTLD_LAZY | RTLD_LOCAL); /* Once for all cases, yet after their fixtures. */
    program_invocation_short_name = (char *)"program"; /* As a failed assert names it. */
    prepare_endings();
    const bool only_lists = argc > 2 && strcmp(argv[argc - 2], "--list") == 0;
    for (int i = 1; i < argc - 2 * only_lists; i++) {
        if (load_object(argv[i], false) == NULL) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
    }
    if (!stack_map_open()) {
        perror("cannot map the stack");
        return 1;
    }
    if (only_lists) {
        return list_plain_tests(argv[argc - 1]) ? 0 : 1;
    }
    if (!workspace_open()) {
        perror("cannot open the working folder");
        return 1;
    }
    if (RUNNING_ON_VALGRIND) {
        close(REPORT_FD); /* Valgrind has its own copy, which student code cannot use. */
        warm_up_case();
    }
    if (prctl(PR_SET_DUMPABLE, 0, 0, 0, 0) != 0) {
        perror("cannot keep tests out of the supervisor's memory");
        return 1;
    }
    for (int connection; (connection = accept(LISTENER_FD, NULL, NULL)) >= 0; close(connection)) {
        supervise(connection);
    }
    return 1;
}
