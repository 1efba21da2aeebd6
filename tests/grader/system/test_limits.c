/* What the host forbids to each test's process, one guard at a time and with no sandbox around. */
#include "host/restrict.c" // NOLINT(bugprone-suspicious-include): the host is another program.

#include "base/list.h"

#include <criterion/criterion.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/wait.h>

/* The call is aimed at the test itself, with arguments that make it do nothing. */
static int ending_of_call(int call) {
    const pid_t test = getpid();
    const pid_t pid = fork();
    if (pid == 0) {
        if (restrict_process(1, false) == NULL) {
            syscall(call, call == SYS_clone ? CLONE_SIGHAND : test, 0, 0, 0, 0, 0);
        }
        syscall(SYS_exit_group, 0);
    }
    int status = 0;
    waitpid(pid, &status, 0);
    return status;
}

Test(test_limits, each_forbidden_call_ends_the_process) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    FOR_EACH_TEXT (name,
                   TEXTS("fork", "vfork", "clone", "clone3", "execve", "execveat", "unshare",
                         "setsid", "setpgid", "socket", "io_uring_setup", "memfd_create", "shmget",
                         "msgget", "ptrace", "process_vm_readv", "process_vm_writev", "pidfd_open",
                         "pidfd_send_signal", "setpriority", "kill", "tkill", "tgkill",
                         "rt_sigqueueinfo", "rt_tgsigqueueinfo", "prlimit64")) {
        const int call = seccomp_syscall_resolve_name(name);
        cr_expect(call < 0 || WTERMSIG(ending_of_call(call)) == SIGSYS, "%s is allowed", name);
    }
    cr_expect_eq(ending_of_call(SYS_getppid), 0);
}

static bool is_limited(int resource, rlim_t most) {
    struct rlimit found;
    return getrlimit(resource, &found) == 0 && found.rlim_max == most;
}

Test(test_limits, each_limit_is_set_for_good) {
    const pid_t pid = fork();
    if (pid == 0) {
        syscall(SYS_exit_group,
                !(restrict_process(2, false) == NULL && is_limited(RLIMIT_CPU, 3) &&
                  is_limited(RLIMIT_AS, MEGABYTES(512)) &&
                  is_limited(RLIMIT_FSIZE, MEGABYTES(32)) && is_limited(RLIMIT_NPROC, 0)));
    }
    int status = 1;
    waitpid(pid, &status, 0);
    cr_assert_eq(status, 0);
}
