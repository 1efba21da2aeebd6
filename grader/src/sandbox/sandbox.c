#include "sandbox/sandbox.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/scratch.h"
#include "sandbox/walls.h"

#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { NOBODY = 65534, TOOL_CPU_SECONDS = 10, OPEN_FILES = 256 };
#define MEGABYTES(count) ((rlim_t)(count) << 20)

/* In the order in which they are tried. */
typedef enum { BUBBLEWRAP, OLD_BUBBLEWRAP, LANDLOCK, NO_WALLS } Walls;

struct Sandbox {
    Walls walls;
    FileView *view;
    uid_t user; /* Who runs the programs. */
};

/* One start of a program. */
typedef struct {
    const Sandbox *sandbox;
    Role role;
    const char *box;
    char *workspace; /* NULL under bubblewrap, which mounts its own. */
    GStrv argv;
    GStrv environment;
    int fds[MAX_LAUNCH_FDS];
    int filter; /* For bubblewrap; else -1. */
} Confinement;

static void cell_clear(Confinement *cell) {
    g_free(cell->workspace);
    g_strfreev(cell->argv);
    g_strfreev(cell->environment);
    close(cell->filter);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Confinement, cell_clear)

/* The one being started, for the child to read. */
static const Confinement *starting;

static void limit(int resource, rlim_t value) {
    process_require(setrlimit(resource, &(struct rlimit){value, value}) == 0,
                    "set its limits (see `ulimit -Ha`)");
}

static void drop_capabilities(void) {
    for (int capability = 0; prctl(PR_CAPBSET_DROP, capability) == 0; capability++) {
    }
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {0};
    process_require(syscall(SYS_capset, &header, none) == 0, "give up its privileges");
}

static void confine(void) {
    const Sandbox *sandbox = starting->sandbox;
    const uid_t user = sandbox->user;
    umask(022);
    process_require(
        sandbox->walls != LANDLOCK ||
            landlock_enter(sandbox->view, starting->role, starting->box, starting->workspace),
        "apply Landlock");
    process_require(user == geteuid() ||
                        (setgroups(0, NULL) == 0 && setgid(NOBODY) == 0 && setuid(user) == 0),
                    "give up root");
    if (starting->role != ROLE_TOOL) {
        /* Faulty code then fails the same way on every run. It guards nothing; Docker refuses it.
         */
        personality(ADDR_NO_RANDOMIZE);
    }
    if (sandbox->walls == LANDLOCK) {
        drop_capabilities();
        process_require(filter_enter(starting->role), "filter its system calls");
    }
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_NOFILE, OPEN_FILES);
    limit(RLIMIT_FSIZE, MEGABYTES(64));
    if (starting->role == ROLE_TOOL) {
        limit(RLIMIT_CPU, TOOL_CPU_SECONDS);
        limit(RLIMIT_AS, MEGABYTES(1024));
    } else {
        limit(RLIMIT_STACK, MEGABYTES(8));
    }
}

static GStrv with_variable(GStrv environment, const char *name, const char *value) {
    return g_environ_setenv(environment, name, value, TRUE);
}

/* The environment lies on the stack. Padding gives it one size, and so gives faulty code the same
 * addresses, wherever the folders are. */
static GStrv environment_new(const FileView *view, const char *box, const char *workspace) {
    g_autofree char *path = names_joined(view->path, ":");
    g_autofree char *padding =
        g_strnfill(MAX(0, 1024 - (int)(strlen(box) + 2 * strlen(workspace))), '.');
    GStrv variables = g_strdupv((char **)TEXTS("LC_ALL=C", "TZ=UTC", "CCACHE_DISABLE=1"));
    variables = with_variable(variables, "PATH", path);
    variables = with_variable(variables, "PWD", box);
    variables = with_variable(variables, "TMPDIR", workspace);
    variables = with_variable(variables, "WORKSPACE", workspace);
    if (view->memcheck != NULL) {
        g_autofree char *folder = g_path_get_dirname(view->memcheck);
        variables = with_variable(variables, "VALGRIND_LIB", folder);
        variables = with_variable(variables, "VALGRIND_LAUNCHER", view->valgrind);
    }
    return with_variable(variables, "PADDING", padding);
}

static bool hand_over(const Sandbox *sandbox, const char *folder) {
    return sandbox->user == geteuid() || chown(folder, sandbox->user, NOBODY) == 0;
}

/* Adds the words that go before the program's own. A workspace on disk goes with its box. */
static bool furnish(Confinement *cell, Launch *launch, GStrvBuilder *words) {
    const Sandbox *sandbox = cell->sandbox;
    if (sandbox->walls >= LANDLOCK) {
        cell->workspace = join_path(cell->box, ".workspace-XXXXXX");
        if (strchr(launch->argv[0], '/') == NULL) {
            add_words(words, "/usr/bin/env"); /* Which searches the sandbox's PATH. */
        }
        return g_mkdtemp(cell->workspace) != NULL && hand_over(sandbox, cell->workspace);
    }
    g_assert(launch->fd_count < MAX_LAUNCH_FDS);
    for (int i = 0; i < launch->fd_count; i++) {
        cell->fds[i] = launch->fds[i];
    }
    g_autofree char *number = g_strdup_printf("%d", FIRST_LAUNCH_FD + launch->fd_count);
    cell->filter = cell->fds[launch->fd_count++] = filter_export(cell->role);
    launch->fds = cell->fds;
    add_words(words, "bwrap", "--seccomp", number);
    bubblewrap_options(words, sandbox->view, cell->role, cell->box, sandbox->walls == BUBBLEWRAP);
    return cell->filter >= 0;
}

/* Turns `launch` into one that starts its program in the cell, which must outlive it. */
static bool enclose(Confinement *cell, Launch *launch, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (!furnish(cell, launch, words) || !hand_over(cell->sandbox, cell->box)) {
        return set_system_error(error, "cannot prepare the sandbox in %s", cell->box);
    }
    g_strv_builder_addv(words, (const char **)launch->argv);
    cell->argv = g_strv_builder_end(words);
    cell->environment = cell->workspace != NULL
                            ? environment_new(cell->sandbox->view, cell->box, cell->workspace)
                            : environment_new(cell->sandbox->view, MOUNTED_BOX, MOUNTED_WORKSPACE);
    launch->argv = (const char *const *)cell->argv;
    launch->environment = (const char *const *)cell->environment;
    launch->folder = cell->box;
    launch->prepare = confine;
    starting = cell;
    return true;
}

/* The filter refuses chmod, by which the linker would make its output executable. */
static void make_executable(const char *box) {
    g_auto(GStrv) names = list_folder(box);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(box, name);
        if (!has_c_suffix(name) && is_file(path)) {
            fchmodat(AT_FDCWD, path, 0755, AT_SYMLINK_NOFOLLOW);
        }
    }
}

bool sandbox_run_tool(const Sandbox *sandbox, const char *box, const char *const *argv,
                      ToolResult *result, GError **error) {
    g_auto(Confinement) cell = {sandbox, ROLE_TOOL, box, .filter = -1};
    Launch launch = {.argv = argv};
    *result = (ToolResult){0};
    if (!enclose(&cell, &launch, error) || !process_run(launch, TOOL_WALL_SECONDS, result, error)) {
        return false;
    }
    if (cell.workspace != NULL) {
        remove_tree(cell.workspace);
    }
    if (result->timed_out) {
        return set_error(error, "%s has not finished after %d seconds; is the machine overloaded?",
                         argv[0], TOOL_WALL_SECONDS);
    }
    make_executable(box);
    return result->succeeded ||
           !(g_str_has_prefix(result->output, "bwrap:") ||
             g_str_has_prefix(result->output, "/usr/bin/env:")) ||
           set_error(error, "%s", g_strchomp(result->output));
}

GPid sandbox_start_tool(const Sandbox *sandbox, const char *box, Launch launch, GError **error) {
    g_auto(Confinement) cell = {sandbox, ROLE_TOOL, box, .filter = -1};
    return enclose(&cell, &launch, error) ? process_start(&launch, error) : -1;
}

GPid sandbox_start_server(const Sandbox *sandbox, const char *box, Launch launch, GError **error) {
    g_auto(Confinement) cell = {sandbox, ROLE_PROGRAM, box, .filter = -1};
    return enclose(&cell, &launch, error) ? process_start(&launch, error) : -1;
}

GPid sandbox_start_host(const Sandbox *sandbox, const char *box, Launch launch, bool has_processes,
                        GError **error) {
    g_auto(Confinement)
        cell = {sandbox, has_processes ? ROLE_WARDED_HOST : ROLE_HOST, box, .filter = -1};
    launch.warding = !has_processes ? UNWARDED : sandbox->walls < LANDLOCK ? WARDED_APART : WARDED;
    return enclose(&cell, &launch, error) ? process_start(&launch, error) : -1;
}

/* Returns why the command fails in the sandbox, or NULL. */
static char *failure_of(const Sandbox *sandbox, const char *box, const char *const *argv) {
    g_autoptr(GError) cause = NULL;
    g_auto(ToolResult) result = {0};
    if (!sandbox_run_tool(sandbox, box, argv, &result, &cause)) {
        return g_strdup(cause->message);
    }
    return result.succeeded ? NULL : g_strdup(g_strchomp(result.output));
}

static bool choose_walls(Sandbox *sandbox, const char *box, GError **error) {
    g_autoptr(GPtrArray) causes = LIST_OF(g_free);
    for (sandbox->walls = BUBBLEWRAP; sandbox->walls != NO_WALLS; sandbox->walls++) {
        char *cause = failure_of(sandbox, box, TEXTS("/bin/true"));
        if (cause == NULL) {
            return true;
        }
        g_ptr_array_add(causes, cause);
    }
    return set_error(
        error,
        "the sandbox cannot start.\nWith bubblewrap: %s\nWith Landlock: %s\n"
        "Landlock needs Linux 5.13 or later, with Landlock switched on. Bubblewrap (sudo "
        "apt-get install bubblewrap) needs user namespaces.\n"
        "On Ubuntu 24.04 and later, allow them with\n"
        "  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n"
        "In Docker, start the container with --privileged.",
        (char *)causes->pdata[OLD_BUBBLEWRAP], (char *)causes->pdata[LANDLOCK]);
}

/* A compiler that lacks a file of its own in the sandbox would seem to reject every submission. */
static bool try_compiler(const Sandbox *sandbox, const char *box, GError **error) {
    const char *compiler = sandbox->view->compiler;
    if (compiler == NULL || (is_inside(compiler, "/usr/bin") && sandbox->view->path->len == 2)) {
        return true;
    }
    g_autofree char *cause = failure_of(
        sandbox, box,
        TEXTS("gcc", "-shared", "-include", "stdio.h", "-xc", "/dev/null", "-o", "trial.so"));
    return cause == NULL ||
           set_error(error, "%s does not work in the sandbox: %s\nPut another gcc first on PATH.",
                     compiler, cause);
}

/* The owner of the private folder that holds `path`, or else `user`. */
static uid_t who_reaches(const char *path, uid_t user) {
    struct stat status;
    if (g_str_equal(path, "/") || stat(path, &status) != 0) {
        return user;
    }
    g_autofree char *parent = g_path_get_dirname(path);
    const bool is_private = S_ISDIR(status.st_mode) && (status.st_mode & S_IXOTH) == 0;
    return who_reaches(parent, is_private ? status.st_uid : user);
}

/* Root is exempt from the limit on processes, so it hands over to nobody, or to the user who alone
 * can reach the tools. In some containers root is the only user there is. */
static uid_t choose_user(const FileView *view, const char *box) {
    uid_t user = NOBODY;
    FOR_EACH (const char, path, view->shown) {
        user = who_reaches(path, user);
    }
    FOR_EACH (const char, folder, view->path) {
        user = who_reaches(folder, user);
    }
    return geteuid() == 0 && chown(box, user, NOBODY) == 0 ? user : geteuid();
}

Sandbox *sandbox_new(bool enabled, const char *const *secrets, GError **error) {
    g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){NO_WALLS, view_new(), geteuid()};
    g_autoptr(Scratch) scratch = scratch_new(enabled ? error : NULL);
    g_autofree char *box = scratch != NULL ? join_path(scratch->path, "box") : NULL;
    if (box == NULL || !sandbox_make_box(box, enabled ? error : NULL)) {
        return enabled ? NULL : g_steal_pointer(&sandbox);
    }
    g_autofree char *other_boxes = g_path_get_dirname(scratch->path);
    FOR_EACH_TEXT (secret, TEXTS(other_boxes, g_get_home_dir(), g_get_user_cache_dir())) {
        view_hide(sandbox->view, secret);
    }
    for (; secrets != NULL && *secrets != NULL; secrets++) {
        view_hide(sandbox->view, *secrets);
    }
    sandbox->user = choose_user(sandbox->view, box);
    const bool works =
        !enabled || (choose_walls(sandbox, box, error) && try_compiler(sandbox, box, error));
    return works ? g_steal_pointer(&sandbox) : NULL;
}

void sandbox_free(Sandbox *sandbox) {
    view_free(sandbox->view);
    g_free(sandbox);
}

bool sandbox_is_enabled(const Sandbox *sandbox) {
    return sandbox->walls != NO_WALLS;
}

const char *sandbox_name(const Sandbox *sandbox) {
    return sandbox->walls == NO_WALLS   ? "none"
           : sandbox->walls == LANDLOCK ? "Landlock"
                                        : "bubblewrap";
}

const char *sandbox_valgrind(const Sandbox *sandbox, const char *valgrind) {
    const FileView *view = sandbox->view;
    return view->memcheck != NULL && g_str_equal(valgrind, view->valgrind) ? view->memcheck
                                                                           : valgrind;
}

bool sandbox_make_box(const char *path, GError **error) {
    umask(022); /* The sandbox's user must be able to read what the grader puts there. */
    return mkdir(path, 0700) == 0 || set_system_error(error, "cannot create %s", path);
}
