/* The filter is written out because it names this process: libseccomp would have to build it anew
 * for each case, under Valgrind, which takes longer than the case. */
#include "host/case.h"

#include <errno.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <valgrind/valgrind.h>

#if defined(__x86_64__)
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined(__aarch64__)
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define MEGABYTES(count) ((rlim_t)(count) << 20)
#define OTHER_LANGUAGE_CALLS 0x40000000 /* Where the numbers of the x32 interface start. */

#define LOAD(field) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field))
#define SKIP_IF(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, count, 0)
#define SKIP_UNLESS(value, count) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, 0, count)
#define KILL BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS)
#define REFUSE                                                                                     \
    BPF_STMT(BPF_RET | BPF_K, has_processes ? SECCOMP_RET_ERRNO | ENOSYS : SECCOMP_RET_KILL_PROCESS)
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define FORBID(call) SKIP_UNLESS(call, 1), REFUSE
#define ONLY_ON(pid, call) SKIP_UNLESS(call, 4), LOAD(args[0]), SKIP_IF(pid, 1), REFUSE, ALLOW
#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |  \
     CLONE_NEWNET)

static bool filter_system_calls(bool has_processes) {
#ifdef ARCHITECTURE
    const unsigned self = syscall(SYS_getpid);
    struct sock_filter rules[] = {
        LOAD(arch),
        SKIP_IF(ARCHITECTURE, 1),
        KILL,
        LOAD(nr),
        BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, OTHER_LANGUAGE_CALLS, 0, 1),
        KILL,
        FORBID(SYS_clone3),
        FORBID(SYS_unshare),
        FORBID(SYS_setsid),
        FORBID(SYS_socket),
        FORBID(SYS_io_uring_setup),
        FORBID(SYS_memfd_create),
        FORBID(SYS_shmget),
        FORBID(SYS_msgget),
        FORBID(SYS_ptrace),
        FORBID(SYS_process_vm_readv),
        FORBID(SYS_process_vm_writev),
        FORBID(SYS_pidfd_open),
        FORBID(SYS_pidfd_send_signal),
        FORBID(SYS_setpriority),
        FORBID(SYS_execveat),
        ONLY_ON(self, SYS_rt_tgsigqueueinfo),
        ONLY_ON(0, SYS_prlimit64),
        SKIP_UNLESS(SYS_clone, 4),
        LOAD(args[0]),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, NEW_NAMESPACES, 0, has_processes),
        REFUSE,
        ALLOW,
        /* With processes, the rest is for the warden to rule on. */
        has_processes ? (struct sock_filter)ALLOW : (struct sock_filter)LOAD(nr),
#ifdef SYS_fork
        FORBID(SYS_fork),
        FORBID(SYS_vfork),
#endif
        FORBID(SYS_execve),
        FORBID(SYS_setpgid),
        ONLY_ON(self, SYS_kill),
        ONLY_ON(self, SYS_tkill),
        ONLY_ON(self, SYS_tgkill),
        ONLY_ON(self, SYS_rt_sigqueueinfo),
        ALLOW,
    };
    const struct sock_fprog program = {sizeof rules / sizeof *rules, rules};
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program, 0, 0) == 0;
#else
    return !has_processes;
#endif
}

static bool limit(int resource, rlim_t soft, rlim_t hard) {
    return setrlimit(resource, &(struct rlimit){soft, hard}) == 0;
}

/* Each thread reserves a stack, of which it uses little. The warden bounds what is used. */
const char *restrict_process(unsigned cpu_seconds, bool has_processes) {
    const rlim_t memory = MEGABYTES(has_processes ? 3072 : RUNNING_ON_VALGRIND ? 1024 : 512);
    if (!limit(RLIMIT_CPU, cpu_seconds, cpu_seconds + 1) || !limit(RLIMIT_AS, memory, memory) ||
        !limit(RLIMIT_FSIZE, MEGABYTES(32), MEGABYTES(32)) ||
        !(has_processes || limit(RLIMIT_NPROC, 0, 0))) {
        return "set a test's limits (see `ulimit -Ha`)";
    }
    return filter_system_calls(has_processes) ? NULL : "filter a test's system calls";
}
