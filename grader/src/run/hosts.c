#include "run/hosts.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "base/text.h"
#include "host/protocol.h"
#include "host/stack.h"
#include "model/plan.h"
#include "sandbox/process.h"
#include "sandbox/walls.h"

#include <fcntl.h>
#include <glib.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/* ---- Valgrind's options ----
 *
 * How Valgrind is asked to watch the host. */

/* A file that the command expects in its working folder, and its text. */
#define SUPPRESSIONS_FILE ".suppressions"
extern const char SUPPRESSIONS[];

/* The loader's own blocks, some thirty of them, would be described anew after each test. */
const char SUPPRESSIONS[] = "{\nloader\nMemcheck:Leak\nmatch-leak-kinds: all\n"
                            "obj:*/vgpreload_*\nobj:*/ld-*\n}\n";

/* The command line up to the program that it runs. The caller frees it. */
static GStrv valgrind_command(const char *valgrind) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, valgrind, "--quiet", "--command-line-only=yes", "--vgdb=no", "--xml=yes",
              "--xml-fd=4", "--num-callers=24", "--redzone-size=64");
    /* Valgrind takes a larger frame for a switch to another stack, and each access for an error. */
    g_autofree char *stack = g_strdup_printf("--main-stacksize=%d", STACK_SIZE);
    add_words(words, stack, "--max-stackframe=2000000000");
    /* Every block counts as a leak, reachable or not: stale pointers hide half of the plain ones.
     */
    add_words(words, "--leak-check=full", "--show-leak-kinds=all", "--leak-check-heuristics=none",
              "--suppressions=" SUPPRESSIONS_FILE, "--run-libc-freeres=no", "--run-cxx-freeres=no");
    /* Tests are short, so Valgrind spends less time optimising code and checking itself. This saves
     * from a tenth to a quarter of the time that a right answer takes to mark. */
    add_words(words, "--read-inline-info=no", "--sanity-level=0", "--vex-iropt-level=1",
              "--vex-guest-chase=no");
    return g_strv_builder_end(words);
}

/* ---- The hosts ---- */

#define LOG_FILE "hosts.log"

/* No student's file starts with a dot. */
#define HOST "./" HOST_PROGRAM
#define GIVEN "./" GIVEN_LIBRARY

struct Hosts {
    GPid checked;
    GPid native;
    int knock; /* A connection to the checked one that asks for nothing; or -1. */
    char *log;
};

/* Going through the folder's descriptor keeps the address short, however long its path is. */
static struct sockaddr_un address_of(int folder, const char *name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
    return address;
}

static int listen_at(int folder, const char *name) {
    const struct sockaddr_un address = address_of(folder, name);
    const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (bind(listener, (const struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, 4) != 0) {
        close(listener);
        return -1;
    }
    return listener;
}

/* The host hangs up as soon as it gets round to this. */
static int knock_at(const char *path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const struct sockaddr_un address = address_of(folder, CHECKED_SOCKET);
    const int knock = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(knock, (const struct sockaddr *)&address, sizeof address) == 0) {
        shutdown(knock, SHUT_WR);
    }
    close(folder);
    return knock;
}

static int open_for_appending(int folder, const char *name) {
    return openat(folder, name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
}

/* The judge watches a host's processes, whose session is their keeper's. Returns `keeper`, or else
 * stops it. */
static GPid name_session(const HostSetup *setup, const char *socket_name, GPid keeper,
                         GError **error) {
    g_autofree char *path = g_strconcat(setup->folder, "/", socket_name, SESSION_SUFFIX, NULL);
    if (keeper > 0 && !write_file(path, DIGITS(keeper), -1, error)) {
        process_stop(keeper);
        return -1;
    }
    return keeper;
}

static GPid start_host(const HostSetup *setup, const char *const *argv, bool checked,
                       GError **error) {
    const int folder = open(setup->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const int log = open_for_appending(folder, LOG_FILE);
    const char *socket_name = checked ? CHECKED_SOCKET : NATIVE_SOCKET;
    const int fds[] = {listen_at(folder, socket_name), open_for_appending(folder, MEMCHECK_FILE)};
    GPid pid = -1;
    if (log < 0 || fds[0] < 0 || fds[1] < 0) {
        set_system_error(error, "cannot prepare the host in %s", setup->folder);
    } else {
        const Launch launch = {
            .argv = argv, .output = log, .fds = fds, .fd_count = checked ? 2 : 1};
        pid = sandbox_start_host(setup->sandbox, setup->box, launch, setup->has_processes, error);
    }
    close(fds[0]);
    close(fds[1]);
    close(log);
    close(folder);
    return name_session(setup, socket_name, pid, error);
}

static GPid start_checked_host(const HostSetup *setup, GError **error) {
    g_auto(GStrv) valgrind = valgrind_command(sandbox_valgrind(setup->sandbox, setup->valgrind));
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)valgrind);
    /* Otherwise a thread that waits by spinning could keep the others from running. */
    add_words(words, setup->has_processes ? "--fair-sched=yes" : NULL);
    add_words(words, HOST, GIVEN);
    g_auto(GStrv) argv = g_strv_builder_end(words);
    return start_host(setup, (const char *const *)argv, true, error);
}

/* A trial costs a tenth of a submission, so the system's own Valgrind is spared it if it has what
 * it most often lacks: the loader's symbols. */
bool hosts_try_valgrind(const Sandbox *sandbox, const char *valgrind, GError **error) {
    const char *program = valgrind != NULL ? sandbox_valgrind(sandbox, valgrind) : NULL;
    g_autofree char *symbols = loader_debug_file();
    if (program == NULL || (symbols != NULL && g_str_has_prefix(program, "/usr/lib"))) {
        return true;
    }
    g_autoptr(Scratch) scratch = scratch_new(error);
    g_autofree char *box = scratch != NULL ? join_path(scratch->path, "box") : NULL;
    if (box == NULL || !sandbox_make_box(box, error)) {
        return false;
    }
    g_auto(ToolResult) result = {0};
    g_autoptr(GError) cause = NULL;
    const char *const *argv =
        TEXTS(program, "--quiet", "--command-line-only=yes", "--vgdb=no", "/bin/true");
    if (sandbox_run_tool(sandbox, box, argv, &result, &cause) && result.succeeded) {
        return true;
    }
    const char *said = cause != NULL ? cause->message : g_strstrip(result.output);
    return set_error(error,
                     "%s cannot start here: %s\nRepair it, or put another Valgrind first on PATH.",
                     valgrind, *said != '\0' ? said : "it fails without a word");
}

static bool add_for_processes(const HostSetup *setup, GError **error) {
    g_auto(GStrv) names = setup->has_processes ? list_folder(setup->compiled) : split_list(NULL);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *from = join_path(setup->compiled, name);
        g_autofree char *to = join_path(setup->box, name);
        if ((g_str_has_prefix(name, GIVEN_MAIN_PREFIX) || g_str_equal(name, RETRYING_LIBRARY)) &&
            !copy_tree(from, to, error)) {
            return false;
        }
    }
    return true;
}

static bool furnish_box(const HostSetup *setup, GError **error) {
    g_autofree char *host = home_path("build/host");
    g_autofree char *host_copy = join_path(setup->box, HOST);
    g_autofree char *given = join_path(setup->compiled, "given.so");
    g_autofree char *given_copy = join_path(setup->box, GIVEN);
    g_autofree char *suppressions = join_path(setup->box, SUPPRESSIONS_FILE);
    return write_file(suppressions, SUPPRESSIONS, -1, error) &&
           (chmod(suppressions, 0644) == 0 ||
            set_system_error(error, "cannot share %s", suppressions)) &&
           copy_tree(host, host_copy, error) && copy_tree(given, given_copy, error) &&
           add_for_processes(setup, error);
}

Hosts *hosts_start(HostSetup setup, GError **error) {
    g_autoptr(Hosts) hosts = g_new0(Hosts, 1);
    hosts->knock = -1;
    hosts->log = join_path(setup.folder, LOG_FILE);
    if (!furnish_box(&setup, error)) {
        return NULL;
    }
    hosts->checked = setup.valgrind != NULL ? start_checked_host(&setup, error) : 0;
    hosts->native = hosts->checked >= 0
                        ? start_host(&setup, (const char *[]){HOST, GIVEN, NULL}, false, error)
                        : -1;
    hosts->knock = hosts->checked > 0 ? knock_at(setup.folder) : -1;
    return hosts->native > 0 ? g_steal_pointer(&hosts) : NULL;
}

bool hosts_are_ready(const Hosts *hosts) {
    return hosts->knock < 0 ||
           poll(&(struct pollfd){.fd = hosts->knock, .events = POLLIN}, 1, 0) > 0;
}

void hosts_stop(Hosts *hosts) {
    if (hosts->checked > 0) {
        process_stop(hosts->checked);
    }
    if (hosts->native > 0) {
        process_stop(hosts->native);
    }
    close(hosts->knock);
    g_free(hosts->log);
    g_free(hosts);
}

char *hosts_log(const Hosts *hosts) {
    g_autofree char *log = read_text(hosts->log, NULL);
    return g_strstrip(shorten(log != NULL ? log : "", 1500));
}
