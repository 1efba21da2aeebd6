#include "sandbox/sandbox.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "sandbox/loader.h"

#include <grp.h>
#include <stdio.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534, TOOL_CPU_SECONDS = 10, TOOL_WALL_SECONDS = 300, OPEN_FILES = 256 };
#define MEGABYTES(count) ((rlim_t)(count) << 20)
#define TMP_BYTES "67108864"

struct Sandbox {
    bool enabled;
    GStrv wrapper; /* The start of bwrap's command line. */
};

static const char *const system_paths[] = {"/usr/bin",
                                           "/usr/lib",
                                           "/usr/lib64",
                                           "/usr/libexec",
                                           "/usr/include",
                                           "/usr/share/gcc",
                                           "/bin",
                                           "/lib",
                                           "/lib64",
                                           "/etc/ld.so.cache",
                                           "/etc/alternatives",
                                           "/usr/local/bin",
                                           "/usr/local/lib",
                                           "/usr/local/libexec",
                                           NULL};

static const char *const environment[] = {"PATH=/usr/bin:/bin", "LC_ALL=C", "TZ=UTC", NULL};

static void show_system(GStrvBuilder *words) {
    FOR_EACH_TEXT (path, system_paths) {
        g_autofree char *target = g_file_read_link(path, NULL);
        if (target != NULL) {
            add_words(words, "--symlink", target, path);
        } else {
            add_words(words, "--ro-bind-try", path, path);
        }
    }
}

static void hide_secret(GStrvBuilder *words, const char *secret) {
    char resolved[PATH_MAX];
    if (realpath(secret, resolved) == NULL || !is_folder(resolved)) {
        return;
    }
    FOR_EACH_TEXT (path, system_paths) {
        if (is_inside(resolved, path)) {
            add_words(words, "--tmpfs", resolved, "--remount-ro", resolved);
            return;
        }
    }
}

/* Valgrind needs the loader's debug symbols. It would also read libc's, for half of its start-up
 * time and no better report, so those are hidden. */
static void trim_debug_symbols(GStrvBuilder *words) {
    g_autofree char *needed = loader_debug_file();
    if (needed != NULL) {
        add_words(words, "--tmpfs", DEBUG_FOLDER, "--ro-bind", needed, needed, "--remount-ro",
                  DEBUG_FOLDER);
    }
}

static GStrv wrapper_new(const char *const *secrets) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, "bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL");
    show_system(words);
    trim_debug_symbols(words);
    for (; secrets != NULL && *secrets != NULL; secrets++) {
        hide_secret(words, *secrets);
    }
    add_words(words, "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev");
    add_words(words, "--size", TMP_BYTES, "--tmpfs", "/tmp");
    return g_strv_builder_end(words);
}

static void limit(int resource, rlim_t value) {
    setrlimit(resource, &(struct rlimit){value, value});
}

/* Root is exempt from the limit on processes, so nothing of a student's runs as root. */
static void confine(void) {
    limit(RLIMIT_CORE, 0);
    limit(RLIMIT_NOFILE, OPEN_FILES);
    limit(RLIMIT_FSIZE, MEGABYTES(64));
    if (geteuid() == 0 && (setgroups(0, NULL) != 0 || setgid(NOBODY) != 0 || setuid(NOBODY) != 0)) {
        perror("cannot give up root");
        _exit(127);
    }
    umask(022);
}

static void confine_tool(void) {
    limit(RLIMIT_CPU, TOOL_CPU_SECONDS);
    limit(RLIMIT_AS, MEGABYTES(1024));
    confine();
}

/* A fixed stack size and fixed addresses make faulty code fail the same way on every run. */
static void confine_server(void) {
    limit(RLIMIT_STACK, MEGABYTES(8));
    personality(ADDR_NO_RANDOMIZE);
    confine();
}

static GStrv wrap(const Sandbox *sandbox, const char *bind, const char *box,
                  const char *const *argv) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    if (sandbox->enabled) {
        g_strv_builder_addv(words, (const char **)sandbox->wrapper);
        add_words(words, bind, box, "/box", "--chdir", "/box", "--remount-ro", "/");
    }
    g_strv_builder_addv(words, (const char **)argv);
    return g_strv_builder_end(words);
}

bool sandbox_run_tool(const Sandbox *sandbox, const char *box, const char *const *argv,
                      ToolResult *result, GError **error) {
    g_auto(GStrv) words = wrap(sandbox, "--bind", box, argv);
    const Launch launch = {.argv = (const char *const *)words,
                           .environment = environment,
                           .folder = box,
                           .prepare = confine_tool};
    if (!process_run(launch, TOOL_WALL_SECONDS, result, error)) {
        return false;
    }
    return result->succeeded || !g_str_has_prefix(result->output, "bwrap:") ||
           set_error(error, "%s", g_strchomp(result->output));
}

GPid sandbox_start_server(const Sandbox *sandbox, const char *box, Launch launch, GError **error) {
    g_auto(GStrv) words = wrap(sandbox, "--ro-bind", box, launch.argv);
    launch.argv = (const char *const *)words;
    launch.environment = environment;
    launch.folder = box;
    launch.prepare = confine_server;
    return process_start(&launch, error);
}

static bool try_sandbox(const Sandbox *sandbox, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_auto(ToolResult) result = {0};
    if (sandbox_run_tool(sandbox, "/usr/include", (const char *[]){"true", NULL}, &result,
                         &cause) &&
        result.succeeded) {
        return true;
    }
    g_autofree char *program = g_find_program_in_path("bwrap");
    return set_error(
        error, "the sandbox cannot start: %s\n%s",
        cause ? cause->message : g_strchomp(result.output),
        program == NULL
            ? "Install it with: sudo apt-get install bubblewrap"
            : "bubblewrap needs user namespaces. On Ubuntu 24.04 and later, allow them with\n"
              "  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0\n"
              "In Docker, start the container with --privileged.");
}

/* bubblewrap before 0.7 cannot limit the size of /tmp; the limit on each file still holds. */
static void drop_tmp_size(GStrv wrapper) {
    char **option = wrapper + g_strv_length(wrapper) - 4;
    g_free(option[0]);
    g_free(option[1]);
    memmove(option, option + 2, 3 * sizeof *option);
}

Sandbox *sandbox_new(bool enabled, const char *const *secrets, GError **error) {
    g_autoptr(Sandbox) sandbox = g_new(Sandbox, 1);
    *sandbox = (Sandbox){.enabled = enabled, .wrapper = wrapper_new(secrets)};
    if (enabled && !try_sandbox(sandbox, NULL)) {
        drop_tmp_size(sandbox->wrapper);
        if (!try_sandbox(sandbox, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&sandbox);
}

void sandbox_free(Sandbox *sandbox) {
    g_strfreev(sandbox->wrapper);
    g_free(sandbox);
}

bool sandbox_is_enabled(const Sandbox *sandbox) {
    return sandbox->enabled;
}

const char *sandbox_name(const Sandbox *sandbox) {
    return sandbox->enabled ? "bubblewrap" : "none";
}

bool sandbox_make_box(const char *path, GError **error) {
    umask(022); /* The sandbox's user must be able to read what the grader puts there. */
    return (mkdir(path, geteuid() == 0 ? 0755 : 0700) == 0 &&
            (geteuid() != 0 || chown(path, NOBODY, NOBODY) == 0)) ||
           set_system_error(error, "cannot create %s", path);
}
