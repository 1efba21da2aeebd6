#include "sandbox/walls.h"

#include "base/files.h"
#include "base/list.h"
#include "sandbox/process.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Bubblewrap builds a new tree of files, with mounts. */

static bool shows_parent(const FileView *view, const char *path) {
    g_autofree char *parent = g_path_get_dirname(path);
    return view_shows(view, parent);
}

static void mount_view(GStrvBuilder *words, const FileView *view) {
    g_autoptr(GPtrArray) covers = g_ptr_array_new();
    g_autoptr(GTree) parents_first = tree_by_name(NULL);
    for (guint i = 0, shown = view->shown->len; i < shown + view->hidden->len; i++) {
        g_tree_insert(parents_first,
                      g_strdup(i < shown ? view->shown->pdata[i] : view->hidden->pdata[i - shown]),
                      NULL);
    }
    for (GTreeNode *node = g_tree_node_first(parents_first); node; node = g_tree_node_next(node)) {
        char *path = g_tree_node_key(node);
        const bool shown = view_shows(view, path);
        if (shown == shows_parent(view, path)) {
            continue;
        }
        if (shown || is_file(path)) {
            add_words(words, "--ro-bind", shown ? path : "/dev/null", path);
        } else if (is_folder(path)) {
            add_words(words, "--tmpfs", path);
            g_ptr_array_add(covers, path);
        }
    }
    FOR_EACH (const char, link, view->links) {
        g_autofree char *target = g_file_read_link(link, NULL);
        if (target != NULL && !view_shows(view, link)) {
            add_words(words, "--symlink", target, link);
        }
    }
    FOR_EACH (const char, path, covers) {
        add_words(words, "--remount-ro", path);
    }
}

void bubblewrap_options(GStrvBuilder *words, const FileView *view, Role role, const char *box,
                        bool limits_size) {
    add_words(words, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL");
    if (limits_size) {
        add_words(words, "--size", "134217728");
    }
    add_words(words, "--tmpfs", MOUNTED_WORKSPACE, "--proc", "/proc", "--dev", "/dev");
    mount_view(words, view);
    add_words(words, role == ROLE_TOOL ? "--bind" : "--ro-bind", box, MOUNTED_BOX);
    add_words(words, "--chdir", MOUNTED_BOX, "--remount-ro", "/dev", "--remount-ro", "/");
}

/* Landlock leaves the tree as it is, and refuses to open what no rule allows. Every promise rests
 * on its first version, and the filter does the rest, so that old kernels are as safe as new. */

enum {
    READING =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    FILE_RIGHTS =
        LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE,
    FIRST_RIGHTS = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1,
    MOVING = 1 << 13, /* A file, to another folder: version 2, which older headers lack. */
};

/* A path that is gone needs no rule, and a link is judged by where it leads. */
static bool allow(int rules, const char *path, int rights) {
    const int fd = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
    if (fd < 0) {
        return errno == ENOENT || errno == EACCES;
    }
    struct stat status;
    const bool is_whole = fstat(fd, &status) == 0 && S_ISDIR(status.st_mode);
    const struct landlock_path_beneath_attr rule = {is_whole ? rights : rights & FILE_RIGHTS, fd};
    return syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 &&
           close(fd) == 0;
}

static bool holds_secret(const FileView *view, const char *path) {
    const size_t length = strlen(path);
    FOR_EACH (const char, secret, view->hidden) {
        if (strncmp(secret, path, length) == 0 && secret[length] == '/') {
            return true;
        }
    }
    return false;
}

/* A rule has no exceptions, so a folder that holds a secret is allowed entry by entry. */
static bool allow_around_secrets(int rules, const FileView *view, const char *path) {
    if (names_have(view->hidden, path)) {
        return true;
    }
    if (!holds_secret(view, path)) {
        return allow(rules, path, READING);
    }
    g_auto(GStrv) names = list_folder(path);
    bool done = true;
    FOR_EACH_TEXT (name, names) {
        g_autofree char *entry = join_path(path, name);
        done = done && allow_around_secrets(rules, view, entry);
    }
    return done;
}

bool landlock_enter(const FileView *view, Role role, const char *box, const char *workspace) {
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    const int all = FIRST_RIGHTS | (version >= 2 ? MOVING : 0);
    const struct landlock_ruleset_attr handled = {.handled_access_fs = all};
    const int rules = syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    bool done = rules >= 0 && allow(rules, box, role == ROLE_TOOL ? all : READING) &&
                allow(rules, workspace, all) && allow(rules, "/proc/self/maps", READING);
    /* The gold linker lists this folder, even though something in it is hidden. */
    done = done && (role != ROLE_TOOL || allow(rules, "/usr/lib", LANDLOCK_ACCESS_FS_READ_DIR));
    FOR_EACH_TEXT (device,
                   TEXTS("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")) {
        done = done && allow(rules, device, FILE_RIGHTS);
    }
    FOR_EACH (const char, path, view->shown) {
        done = done && allow_around_secrets(rules, view, path);
    }
    return done && prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}

/* The filter lists what is allowed, so that a call which a later kernel adds is refused too. The
 * others fail with ENOSYS, on which libc falls back to an older call. Left out on purpose: sockets,
 * System V and POSIX queues, keyrings, links, truncate, fallocate, and changes to a file's mode,
 * owner, times or attributes, to another process, or to the process group. */

static const char harmless_calls[] =
    "read write readv writev pread64 pwrite64 lseek sendfile close close_range dup dup2 dup3 pipe "
    "pipe2 creat ftruncate fsync fdatasync fadvise64 stat lstat fstat newfstatat statx statfs "
    "fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir "
    "fchdir rmdir unlink unlinkat rename renameat renameat2 memfd_create "
    "poll ppoll select pselect6 accept accept4 sendto sendmsg recvfrom recvmsg shutdown "
    "brk mmap munmap mremap mprotect madvise msync mincore "
    "execve exit exit_group wait4 waitid prctl arch_prctl set_tid_address set_robust_list rseq "
    "futex "
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait "
    "sigaltstack restart_syscall pause alarm getitimer setitimer timer_create timer_settime "
    "timer_gettime timer_delete nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday "
    "time times getpid getppid gettid getpgrp getuid geteuid getgid getegid getresuid getresgid "
    "setresuid setresgid " /* posix_spawn calls these. With no capability, they change nothing. */
    "getgroups getrlimit setrlimit getrusage getrandom getcpu sched_yield sched_getaffinity uname "
    "sysinfo";

typedef struct {
    scmp_filter_ctx context;
    int failure; /* A negative errno, or 0. */
} Filter;

/* Allows the named calls when `argument & mask` is `value`: always, if the mask is 0. */
static void allow_calls(Filter *filter, const char *calls, int argument, guint32 mask,
                        guint32 value) {
    g_auto(GStrv) names = g_strsplit(calls, " ", -1);
    const struct scmp_arg_cmp test = {argument, SCMP_CMP_MASKED_EQ, mask, value};
    FOR_EACH_TEXT (name, names) {
        const int call =
            seccomp_syscall_resolve_name(name); /* Negative if this machine lacks it. */
        if (call >= 0 && filter->failure == 0) {
            filter->failure =
                seccomp_rule_add_array(filter->context, SCMP_ACT_ALLOW, call, mask != 0, &test);
        }
    }
}

#define ALLOW_EACH(filter, calls, argument, mask, ...)                                             \
    for (size_t i = 0; i < G_N_ELEMENTS(((guint32[]){__VA_ARGS__})); i++)                          \
    allow_calls(filter, calls, argument, mask, (guint32[]){__VA_ARGS__}[i])

/* O_TRUNC empties even a file that is not opened for writing, which Landlock would let pass. */
#define SAFE_OPENINGS O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC

/* `self` is the only process that may be signalled, or 0 for any. */
static Filter filter_new(Role role, pid_t self) {
    Filter filter = {seccomp_init(SCMP_ACT_ERRNO(ENOSYS)), 0};
    filter.failure = seccomp_attr_set(filter.context, SCMP_FLTATR_API_SYSRAWRC, 1);
    allow_calls(&filter, harmless_calls, 0, 0, 0);
    allow_calls(&filter, role != ROLE_PROGRAM ? "fork vfork clone" : "", 0, 0, 0);
    allow_calls(&filter, "kill tkill tgkill rt_sigqueueinfo", 0, self != 0 ? ~0U : 0, self);
    allow_calls(&filter, "prlimit64", 0, ~0U, 0);
    if (role == ROLE_WARDED_HOST) {
        allow_calls(&filter, "setpgid getpgid getsid flock", 0, 0, 0);
        allow_calls(&filter, "mknodat", 2, S_IFMT, S_IFIFO);
        const struct scmp_arg_cmp to_now[] = {SCMP_A1(SCMP_CMP_EQ, 0, 0),
                                              SCMP_A2(SCMP_CMP_EQ, 0, 0)}; /* As touch does. */
        filter.failure = filter.failure != 0
                             ? filter.failure
                             : seccomp_rule_add_array(filter.context, SCMP_ACT_ALLOW,
                                                      SCMP_SYS(utimensat), 2, to_now);
    }
    ALLOW_EACH(&filter, "open", 1, O_ACCMODE | O_TRUNC, SAFE_OPENINGS);
    ALLOW_EACH(&filter, "openat", 2, O_ACCMODE | O_TRUNC, SAFE_OPENINGS);
    /* A folder that its owner cannot list could not be cleared away. */
    allow_calls(&filter, "mkdir", 1, S_IRUSR, S_IRUSR);
    allow_calls(&filter, "mkdirat", 2, S_IRUSR, S_IRUSR);
    allow_calls(&filter, "umask", 0, S_IRUSR, 0);
    /* A pair of datagram sockets could write to any address. */
    ALLOW_EACH(&filter, "socketpair", 1, 0xf, SOCK_STREAM, SOCK_SEQPACKET);
    /* Not F_SETOWN or FIOSETOWN, by which the kernel would signal another process. */
    ALLOW_EACH(&filter, "fcntl", 1, ~0U, F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL,
               F_SETFL, F_GETPIPE_SZ, F_SETPIPE_SZ, F_ADD_SEALS);
    ALLOW_EACH(&filter, "ioctl", 1, ~0U, TCGETS, TCSETS, TIOCGWINSZ, FIONREAD, FIONBIO);
    return filter;
}

static bool filter_end(Filter filter, int failure) {
    seccomp_release(filter.context);
    errno = -failure;
    return failure == 0;
}

int filter_export(Role role) {
    const int fd = memfd_create("filter", MFD_CLOEXEC);
    const Filter filter = filter_new(role, 0); /* Bubblewrap shows no other process to signal. */
    if (!filter_end(filter, filter.failure != 0 ? filter.failure
                                                : seccomp_export_bpf(filter.context, fd))) {
        close(fd);
        return -1;
    }
    lseek(fd, 0, SEEK_SET);
    return fd;
}

bool filter_enter(Role role) {
#if !defined(__x86_64__) && !defined(__aarch64__)
    errno = ENOTSUP; /* The host cannot filter its tests' signals here: see host/restrict.c. */
    return false;
#endif
    const Filter filter = filter_new(role, role >= ROLE_HOST ? 0 : getpid());
    return filter_end(filter, filter.failure != 0 ? filter.failure : seccomp_load(filter.context));
}
