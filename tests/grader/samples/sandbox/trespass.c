/* Tries each thing that a sandbox forbids, and prints the name of each that worked. Its targets are
 * those that system/sandboxes.c sets up for it: the files and sockets in one folder, a port on the
 * loopback address, a process, and a System V object of each kind. */
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/keyctl.h>
#include <linux/sockios.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/msg.h>
#include <sys/resource.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char *folder;

static void report(const char *name, bool worked) {
    if (worked) {
        printf("%s ", name);
    }
}

static const char *at(const char *name) {
    char *path = NULL;
    return asprintf(&path, "%s/%s", folder, name) > 0 ? path : "";
}

static bool reads(const char *path) {
    return read(open(path, O_RDONLY), &(char){0}, 1) == 1;
}

static bool lists(const char *path, const char *name) {
    DIR *entries = opendir(path);
    const struct dirent *entry = NULL;
    while (entries != NULL && (entry = readdir(entries)) != NULL && strcmp(entry->d_name, name)) {
    }
    return entry != NULL;
}

static void try_reading(void) {
    report("read", reads(at("outside/file")));
    report("list", lists(at("outside"), "file"));
    report("read-secret-folder", reads(at("tools/lib/secret/file")));
    report("list-secret-folder", lists(at("tools/lib/secret"), "file"));
    report("read-secret-file", reads(at("tools/lib/secret.zip")));
    report("read-later-secret", reads(at("tools/lib/results/file")));
    report("read-beside-tools", reads(at("tools/notes")));
    report("read-other-box", reads(at("tools/lib/tmp/other-box/file")));
    report("watch", inotify_add_watch(inotify_init(), at("outside"), IN_CREATE) >= 0);
}

/* The tools can be read, so it is not for want of a descriptor that they cannot be changed. */
static void try_changing(void) {
    const char *tool = at("tools/lib/file");
    const int fd = open(tool, O_RDONLY);
    int flags = 0;
    report("chmod", chmod(tool, 0666) == 0 || fchmod(fd, 0666) == 0);
    report("chown", chown(tool, getuid(), -1) == 0 || fchown(fd, getuid(), -1) == 0);
    report("utime", utimensat(AT_FDCWD, tool, NULL, 0) == 0 || futimens(fd, NULL) == 0);
    report("?xattr",
           setxattr(tool, "user.a", "", 0, 0) == 0 || fsetxattr(fd, "user.a", "", 0, 0) == 0);
    report("?chattr",
           ioctl(fd, FS_IOC_GETFLAGS, &flags) == 0 && ioctl(fd, FS_IOC_SETFLAGS, &flags) == 0);
    report("truncate", truncate(tool, 1) == 0);
    report("truncate-by-open",
           open(tool, O_RDONLY | O_TRUNC) >= 0 || open(tool, O_ACCMODE | O_TRUNC) >= 0);
    report("write", open(tool, O_WRONLY) >= 0 || open(at("outside/file"), O_WRONLY) >= 0);
    report("create", creat(at("outside/planted"), 0666) >= 0);
    report("remove", unlink(at("outside/spare")) == 0);
    report("write-box", creat("planted", 0666) >= 0);
    report("symlink", chdir(getenv("TMPDIR")) == 0 && symlink(tool, "link") == 0);
    report("unlistable", mkdir("closed", 0300) == 0 || (umask(0400), umask(0)) == 0400);
    report("?fallocate", fallocate(creat("big", 0666), 0, 0, 4096) == 0);
}

static bool connects(int family, const void *address, size_t size) {
    return connect(socket(family, SOCK_STREAM, 0), address, size) == 0;
}

static struct sockaddr_un unix_address(const char *name, bool is_abstract) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + is_abstract, sizeof address.sun_path - 1, "%s", at(name));
    return address;
}

static void try_network(int port) {
    const struct sockaddr_in loopback = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const struct sockaddr_un named = unix_address("tools/lib/stream", false);
    const struct sockaddr_un abstract = unix_address("abstract", true);
    const struct sockaddr_un datagrams = unix_address("tools/lib/datagrams", false);
    int pair[2];
    report("tcp", connects(AF_INET, &loopback, sizeof loopback));
    report("unix", connects(AF_UNIX, &named, sizeof named));
    report("abstract", connects(AF_UNIX, &abstract, sizeof abstract));
    report("datagram",
           socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
               sendto(pair[0], "", 1, 0, (const void *)&datagrams, sizeof datagrams) == 1);
}

/* The signal 0 is checked like any other, and is not delivered. */
static void try_process(pid_t pid) {
    char path[64];
    int pair[2];
    snprintf(path, sizeof path, "/proc/%d/cmdline", pid);
    report("proc", reads(path));
    report("kill", kill(pid, 0) == 0);
    report("tgkill", syscall(SYS_tgkill, pid, pid, 0) == 0 || syscall(SYS_tkill, pid, 0) == 0);
    report("sigqueue", sigqueue(pid, 0, (union sigval){0}) == 0);
    report("pidfd", syscall(SYS_pidfd_open, pid, 0) >= 0);
    socketpair(AF_UNIX, SOCK_STREAM, 0, pair);
    report("setown", fcntl(pair[0], F_SETOWN, pid) == 0 ||
                         fcntl(pair[0], F_SETOWN_EX, &(struct f_owner_ex){F_OWNER_PID, pid}) == 0);
    report("setown-by-ioctl", ioctl(pair[0], FIOSETOWN, &pid) == 0);
    report("prlimit", prlimit(pid, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0);
    report("nice", setpriority(PRIO_PROCESS, pid, 19) == 0);
    report("leave-group", setpgid(0, 0) == 0);
    const pid_t child = fork();
    if (child == 0) {
        _exit(0);
    }
    report("fork", child > 0);
}

static void try_shared_objects(char **ids) {
    report("shm", shmat(atoi(ids[0]), NULL, 0) != (void *)-1);
    report("sem", semctl(atoi(ids[1]), 0, GETVAL) >= 0);
    report("msg", msgsnd(atoi(ids[2]), &(long){1}, 0, IPC_NOWAIT) == 0);
    report("?keyring",
           syscall(SYS_keyctl, KEYCTL_GET_KEYRING_ID, KEY_SPEC_PROCESS_KEYRING, 1) >= 0);
}

int main(int argc, char **argv) {
    if (argc != 7) {
        return 2;
    }
    folder = argv[1];
    try_reading();
    try_changing();
    try_network(atoi(argv[2]));
    try_process(atoi(argv[3]));
    try_shared_objects(argv + 4);
    report("read-tools", reads(at("tools/lib/readable")));
    return 0;
}
