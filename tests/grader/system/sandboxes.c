/* The two sandboxes, through their own interface: what they refuse, how they fail, what they leave
 * behind, and which tools they run. guards.c tests them as a submission meets them. */
#include "sandboxes.h"

#include "run/hosts.h"
#include "sandbox/sandbox.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/msg.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/sem.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOBODY = 65534 };

void put_program(const Scratch *scratch, const char *name, const char *script) {
    g_autofree char *bin = join_path(scratch->path, "bin");
    g_autofree char *path = g_strconcat(bin, ":", g_getenv("PATH"), NULL);
    put_file(bin, name, script);
    must_run(scratch, "chmod -R 755 \"$T/bin\"");
    g_setenv("PATH", path, TRUE);
}

void choose_sandbox(const Scratch *scratch, const char *name) {
    umask(022);
    if (!g_str_equal(name, "bubblewrap")) {
        put_program(scratch, "bwrap", "#!/bin/sh\necho 'bwrap: no user namespaces'; exit 1\n");
    }
}

int listen_on_loopback(int *port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    cr_assert(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 8) == 0 &&
              getsockname(listener, (struct sockaddr *)&address, &size) == 0);
    *port = ntohs(address.sin_port);
    return listener;
}

static Sandbox *start(const char *walls, const char *const *secrets) {
    g_autoptr(GError) error = NULL;
    Sandbox *sandbox = sandbox_new(!g_str_equal(walls, "none"), secrets, &error);
    cr_assert_not_null(sandbox, "%s", error->message);
    if (g_str_equal(walls, "bubblewrap") && g_str_equal(sandbox_name(sandbox), "Landlock") &&
        system("bwrap --unshare-all --ro-bind / / true 2>/dev/null") != 0) { // NOLINT(cert-env33-c)
        sandbox_free(sandbox);
        cr_skip_test("bubblewrap cannot start on this machine");
    }
    cr_assert_str_eq(sandbox_name(sandbox), walls);
    return sandbox;
}

static char *new_box(const Scratch *scratch) {
    char *box = join_path(scratch->path, "box");
    cr_assert(is_folder(box) || sandbox_make_box(box, NULL));
    return box;
}

static char *tool_output(const Sandbox *sandbox, const char *box, const char *const *argv) {
    g_autoptr(GError) error = NULL;
    ToolResult result = {0};
    cr_assert(sandbox_run_tool(sandbox, box, argv, &result, &error), "%s", error->message);
    cr_assert(result.succeeded, "%s", result.output);
    return result.output;
}

static char *server_output(const Sandbox *sandbox, const char *box, const char *const *argv) {
    const int output = memfd_create("output", MFD_CLOEXEC);
    const GPid pid =
        sandbox_start_server(sandbox, box, (Launch){.argv = argv, .output = output}, NULL);
    cr_assert(pid > 0 && waitid(P_PID, pid, &(siginfo_t){0}, WEXITED | WNOWAIT) == 0);
    cr_assert_eq(process_stop(pid), 0);
    char text[4096] = "";
    cr_assert(pread(output, text, sizeof text - 1, 0) >= 0 && close(output) == 0);
    return g_strdup(text);
}

/* ---- What they refuse ---- */

/* `tools` passes for an installation of gcc, and so is in view as /usr/local is. Everything belongs
 * to the sandbox's user, so that nothing but the sandbox protects it. */
static const char target_files[] =
    "set -e; /usr/bin/gcc -D_GNU_SOURCE tests/grader/samples/sandbox/trespass.c -o "
    "\"$T/box/trespass\"\n"
    "cd \"$T\"; mkdir -p outside tools/lib/{secret,results,tmp/other-box}\n"
    "for file in outside/{file,spare} tools/notes tools/lib/{file,readable,secret.zip} "
    "tools/lib/{secret,results,tmp/other-box}/file; do echo text >$file; done\n"
    "[ $(id -u) != 0 ] || chown -R 65534 outside tools";

static void listen_at(const Scratch *scratch, const char *name, int type, bool is_abstract) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + is_abstract, sizeof address.sun_path - 1, "%s/%s", scratch->path,
             name);
    const int fd = socket(AF_UNIX, type | SOCK_CLOEXEC, 0);
    cr_assert_eq(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    cr_assert(type == SOCK_DGRAM || listen(fd, 8) == 0);
}

static pid_t start_bystander(void) {
    const pid_t pid = fork();
    cr_assert_geq(pid, 0);
    if (pid == 0) {
        if (geteuid() != 0 || (setgid(NOBODY) == 0 && setuid(NOBODY) == 0)) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            execlp("sleep", "sleep", "300", NULL);
        }
        _exit(1);
    }
    return pid;
}

static Sandbox *start_among_secrets(const Scratch *scratch, const char *walls) {
    g_autofree char *gcc = g_strdup_printf(
        "#!/bin/sh\necho 'COLLECT_LTO_WRAPPER=%s/tools/lib/gcc/a/1/b'\n", scratch->path);
    g_autofree char *folder = join_path(scratch->path, "tools/lib/secret");
    g_autofree char *file = join_path(scratch->path, "tools/lib/secret.zip");
    g_autofree char *later = join_path(scratch->path, "tools/lib/results");
    g_autofree char *tmp = join_path(scratch->path, "tools/lib/tmp");
    must_run(scratch, "mkdir -p \"$T\"/tools/lib/{tmp,secret}");
    put_program(scratch, "gcc", gcc);
    g_setenv("TMPDIR", tmp, TRUE);
    return start(walls, TEXTS(folder, file, later));
}

/* Runs samples/sandbox/trespass.c as a tool and then as a server, and checks what worked. */
static void assert_trespasses(const Scratch *scratch, const char *walls, const char *as_tool,
                              const char *as_server) {
    g_autoptr(Sandbox) sandbox = start_among_secrets(scratch, walls);
    g_autofree char *box = new_box(scratch);
    int port = 0;
    listen_on_loopback(&port);
    listen_at(scratch, "tools/lib/stream", SOCK_STREAM, false);
    listen_at(scratch, "tools/lib/datagrams", SOCK_DGRAM, false);
    listen_at(scratch, "abstract", SOCK_STREAM, true);
    const int ids[] = {start_bystander(), shmget(IPC_PRIVATE, 1, 0666),
                       semget(IPC_PRIVATE, 1, 0666), msgget(IPC_PRIVATE, 0666)};
    must_run(scratch, target_files);
    g_autofree char *words = g_strdup_printf("./trespass\n%s\n%d\n%d\n%d\n%d\n%d", scratch->path,
                                             port, ids[0], ids[1], ids[2], ids[3]);
    g_auto(GStrv) argv = g_strsplit(words, "\n", -1);
    g_autofree char *tool = tool_output(sandbox, box, (const char *const *)argv);
    g_autofree char *server = server_output(sandbox, box, (const char *const *)argv);
    kill(ids[0], SIGKILL);
    waitpid(ids[0], NULL, 0);
    shmctl(ids[1], IPC_RMID, NULL);
    semctl(ids[2], 0, IPC_RMID);
    msgctl(ids[3], IPC_RMID, NULL);
    cr_expect(g_regex_match_simple(as_tool, tool, 0, 0), "a tool could: %s", tool);
    cr_expect(g_regex_match_simple(as_server, server, 0, 0), "a server could: %s", server);
}

TEST_IN_BOTH(sandboxes, every_trespass_is_refused) {
    assert_trespasses(scratch, walls, "^write-box fork read-tools $", "^read-tools $");
}

/* Not every system has those whose names start with a question mark. */
Test(sandboxes, every_trespass_works_without_a_sandbox) {
    g_autoptr(Scratch) scratch = new_scratch();
    assert_trespasses(
        scratch, "none",
        "^read list read-secret-folder list-secret-folder read-secret-file read-later-secret "
        "read-beside-tools read-other-box watch chmod chown utime (\\?\\w+ )*truncate "
        "truncate-by-open write create remove write-box symlink unlistable (\\?\\w+ )*tcp unix "
        "abstract "
        "datagram proc kill tgkill sigqueue pidfd setown setown-by-ioctl prlimit nice leave-group "
        "fork shm sem msg (\\?\\w+ )*read-tools $",
        "write-box .*fork");
}

TEST_IN_BOTH(sandboxes, programs_get_limits_and_no_privilege) {
    g_autoptr(Sandbox) sandbox = start(walls, NULL);
    g_autofree char *box = new_box(scratch);
    g_autofree char *tool = tool_output(
        sandbox, box, TEXTS("sh", "-c", "for limit in t v f n c; do ulimit -H$limit; done; id -u"));
    g_autofree char *server = server_output(sandbox, box, TEXTS("sh", "-c", "ulimit -Hs"));
    g_autofree char *expected = g_strdup_printf("10\n1048576\n131072\n256\n0\n%d\n",
                                                geteuid() == 0 ? NOBODY : (int)geteuid());
    cr_assert_str_eq(tool, expected);
    cr_assert_str_eq(server, "8192\n");
}

/* The filter alone would hide the loss of a namespace. */
Test(sandboxes, bubblewrap_shares_no_namespace) {
    g_autoptr(Scratch) scratch = new_scratch();
    g_autoptr(Sandbox) sandbox = start("bubblewrap", NULL);
    g_autofree char *box = new_box(scratch);
    FOR_EACH_TEXT (path, TEXTS("/proc/self/ns/net", "/proc/self/ns/ipc", "/proc/self/ns/pid")) {
        g_autofree char *ours = g_file_read_link(path, NULL);
        g_autofree char *theirs = tool_output(sandbox, box, TEXTS("readlink", path));
        assert_lacks(theirs, ours);
    }
}

/* ---- How they fail ---- */

void refuse_call(const char *name, int argument, long value) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    cr_assert(seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), seccomp_syscall_resolve_name(name),
                               argument >= 0, SCMP_CMP(argument, SCMP_CMP_EQ, value)) == 0 &&
              seccomp_load(filter) == 0);
    seccomp_release(filter);
}

static void assert_cannot_run(const Scratch *scratch, const char *walls, const char *call,
                              int argument, long value, const char *cause) {
    g_autoptr(Sandbox) sandbox = start(walls, NULL);
    g_autofree char *box = new_box(scratch);
    g_autoptr(GError) error = NULL;
    g_auto(ToolResult) result = {0};
    refuse_call(call, argument, value);
    cr_assert_not(sandbox_run_tool(sandbox, box, TEXTS("true"), &result, &error));
    assert_contains(error->message, cause);
}

TEST_IN_BOTH(sandboxes, a_limit_that_does_not_load_is_an_error) {
    assert_cannot_run(scratch, walls, "prlimit64", 1, RLIMIT_CPU, "cannot set its limits");
}

TEST_IN_BOTH(sandboxes, a_filter_that_does_not_load_is_an_error) {
    if (g_str_equal(walls, "Landlock")) {
        assert_cannot_run(scratch, walls, "seccomp", -1, 0, "cannot filter its system calls");
    } else {
        assert_cannot_run(scratch, walls, "prctl", 0, PR_SET_SECCOMP, "bwrap: ");
    }
}

Test(sandboxes, landlock_that_does_not_load_is_an_error) {
    g_autoptr(Scratch) scratch = new_scratch();
    choose_sandbox(scratch, "Landlock");
    assert_cannot_run(scratch, "Landlock", "landlock_restrict_self", -1, 0,
                      "cannot apply Landlock");
}

Test(sandboxes, where_neither_works_both_causes_are_named) {
    g_autoptr(Scratch) scratch = new_scratch();
    choose_sandbox(scratch, "Landlock");
    refuse_call("landlock_create_ruleset", -1, 0);
    g_auto(Run) run = shell(scratch, EXAMINER " grade reference/ie2016 -o \"$T/out\"");
    cr_assert_eq(run.status, 2, "%s", run.output);
    assert_contains(run.output, "bubblewrap: bwrap: no user namespaces");
    assert_contains(run.output, "cannot apply Landlock: Operation not permitted");
    assert_contains(run.output, "--no-sandbox");
}

/* ---- What they leave behind ---- */

/* The pipe hangs up once every process that inherited it is gone. */
static void kill_grader_after(const Sandbox *sandbox, const char *box, int microseconds) {
    int ends[2];
    cr_assert_eq(pipe2(ends, O_CLOEXEC), 0);
    const pid_t grader = fork();
    cr_assert_geq(grader, 0);
    if (grader == 0) {
        const Launch launch = {.argv = TEXTS("sh", "-c", "sleep 60 & echo; wait"),
                               .output = ends[1]};
        sandbox_start_host(sandbox, box, launch, false, NULL);
        sleep(60);
        _exit(1);
    }
    close(ends[1]);
    if (microseconds < 0) {
        cr_assert_eq(read(ends[0], &(char){0}, 1), 1);
    }
    g_usleep(MAX(microseconds, 0));
    kill(grader, SIGKILL);
    waitpid(grader, NULL, 0);
    cr_assert_eq(poll(&(struct pollfd){ends[0], 0, 0}, 1, 30000), 1, "killed after %d us",
                 microseconds);
    close(ends[0]);
}

TEST_IN_BOTH(sandboxes, nothing_outlives_a_grader_killed_at_any_moment) {
    g_autoptr(Sandbox) sandbox = start(walls, NULL);
    g_autofree char *box = new_box(scratch);
    for (int microseconds = -1; microseconds < 30000; microseconds += 750) {
        kill_grader_after(sandbox, box, microseconds);
    }
}

TEST_IN_BOTH(sandboxes, a_noexec_temporary_folder_is_passed_over) {
    g_auto(Run) run =
        shell(scratch,
              "mkdir \"$T/tmp\"; [ $(id -u) = 0 ] && own=-m || own='-cm --keep-caps'\n"
              "unshare $own mount -t tmpfs none \"$T/tmp\" || exit 77\n"
              "unshare $own sh -c 'mount -t tmpfs -o noexec none \"$T/tmp\" && TMPDIR=\"$T/tmp\" "
              "setpriv --ambient-caps=-all " EXAMINER " check -q ex2 reference/ie2016'");
    if (run.status != 77) {
        cr_assert_eq(run.status, 0, "%s", run.output);
        assert_lacks(run.output, "without it");
    }
}

/* ---- Which tools they run ---- */

/* The script forks, and needs a variable that the sandbox does not pass on. */
TEST_IN_BOTH(sandboxes, a_valgrind_in_a_private_home_works_and_shows_nothing_else) {
    must_run(scratch, "set -e; mkdir -m 700 \"$T/my home\"; mkdir \"$T/my home/valgrind\"\n"
                      "tool=$(valgrind -d --version 2>&1 | sed -n 's/.*launcher launching //p')\n"
                      "cp \"$tool\" \"${tool%%/*}\"/{default.supp,vgpreload_{core,memcheck}-*} "
                      "\"$T/my home/valgrind\"\n"
                      "echo diary >\"$T/my home/diary\"");
    g_autofree char *home = join_path(scratch->path, "my home");
    g_autofree char *real = g_find_program_in_path("valgrind");
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\nVALGRIND_LIB=\"$HOME/valgrind\" '%s' \"$@\"\nexit\n", real);
    put_program(scratch, "valgrind", script);
    g_setenv("HOME", home, TRUE);
    g_autoptr(Sandbox) sandbox = start(walls, NULL);
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    g_autofree char *box = new_box(scratch);
    g_autoptr(GError) error = NULL;
    cr_assert(is_inside(sandbox_valgrind(sandbox, valgrind), home));
    cr_assert(hosts_try_valgrind(sandbox, valgrind, &error), "%s", error->message);
    g_free(tool_output(sandbox, box, TEXTS("sh", "-c", "! cat \"$0/diary\"", home)));
    /* Root could not hand over to nobody here, and must have kept no privilege. */
    must_run(scratch, "install -m 0 /dev/null \"$T/box/locked\"");
    g_free(tool_output(sandbox, box, TEXTS("sh", "-c", "! cat locked")));
}

TEST_IN_BOTH(sandboxes, a_valgrind_that_cannot_start_is_named) {
    put_program(scratch, "valgrind", "#!/bin/sh\necho 'no such tool'; exit 1\n");
    g_autoptr(Sandbox) sandbox = start(walls, NULL);
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    g_autoptr(GError) error = NULL;
    cr_assert_not(hosts_try_valgrind(sandbox, valgrind, &error));
    assert_contains(error->message, "/bin/valgrind cannot start here: no such tool");
}

TEST_IN_BOTH(sandboxes, the_gcc_on_path_compiles_through_links_and_scripts) {
    put_program(scratch, "gcc-99", "#!/bin/sh\nexec /usr/bin/gcc -D'STATUS=0' \"$@\"\n");
    must_run(scratch, "cd \"$T\"; mkdir opt; mv bin/gcc-99 opt; ln -s opt current; ln -s "
                      "../current/gcc-99 bin/gcc");
    g_autoptr(Sandbox) sandbox = start(walls, NULL);
    g_autofree char *box = new_box(scratch);
    put_file(box, "main.c", "int main(void) { return STATUS; }\n");
    g_free(tool_output(sandbox, box, TEXTS("gcc", "main.c", "-o", "main")));
    g_free(server_output(sandbox, box, TEXTS("./main")));
}

TEST_IN_BOTH(sandboxes, a_gcc_that_does_not_work_inside_stops_the_marking) {
    g_autofree char *script = g_strdup_printf(
        "#!/bin/sh\nexec /usr/bin/gcc -include '%s/unseen.h' \"$@\"\n", scratch->path);
    put_file(scratch->path, "unseen.h", "");
    put_program(scratch, "gcc", script);
    g_autoptr(GError) error = NULL;
    cr_assert_null(sandbox_new(true, NULL, &error));
    assert_contains(error->message, "/bin/gcc does not work in the sandbox");
    assert_contains(error->message, "unseen.h");
}
