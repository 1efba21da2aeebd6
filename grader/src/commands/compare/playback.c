#include "commands/compare/playback.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "commands/student/program.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WALL_SECONDS = 15, POLL_MICROSECONDS = 5000 };
enum { SCRIPT, DRAWING, OUTPUT, FILE_COUNT };
#define LIMITS "--cpu=2:3", "--fsize=1048576", "--as=1073741824", "--nproc=1"

void playback_clear(Playback *playback) {
    g_clear_pointer(&playback->output, g_free);
    g_clear_pointer(&playback->drawing, g_bytes_unref);
}

static bool ends_in_time(GPid pid) {
    const gint64 deadline = g_get_monotonic_time() + (gint64)WALL_SECONDS * G_USEC_PER_SEC;
    siginfo_t ending = {0};
    while (waitid(P_PID, pid, &ending, WEXITED | WNOWAIT | WNOHANG) == 0 && ending.si_pid == 0) {
        if (g_get_monotonic_time() > deadline) {
            return false;
        }
        g_usleep(POLL_MICROSECONDS);
    }
    return true;
}

/* The sandbox reports a signal as 128 and its number. */
static char *describe_ending(int status, bool in_time) {
    const int code = WEXITSTATUS(status);
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : code - 128;
    if (!in_time || signal == SIGXCPU || signal == SIGKILL) {
        return g_strdup("stopped: it ran for too long");
    }
    if (signal == SIGXFSZ) {
        return g_strdup("stopped: too much output");
    }
    if (signal > 0 && signal <= SIGSYS) {
        return g_strdup_printf("crashed: %s", strsignal(signal));
    }
    return code == 0 ? g_strdup("ended") : g_strdup_printf("ended with status %d", code);
}

static GBytes *content_of(int fd) {
    const off_t size = lseek(fd, 0, SEEK_END);
    void *bytes = g_malloc0(MAX(size, 0) + 1);
    const ssize_t length = pread(fd, bytes, MAX(size, 0), 0);
    return g_bytes_new_take(bytes, MAX(length, 0));
}

static bool collect(GPid pid, const int *files, Playback *playback, GError **error) {
    const bool in_time = ends_in_time(pid);
    g_autofree char *ending = describe_ending(process_stop(pid), in_time);
    g_autoptr(GBytes) bytes = content_of(files[OUTPUT]);
    g_autofree char *text = decode_text(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    const bool has_open_line = *text != '\0' && !g_str_has_suffix(text, "\n");
    playback->output = g_strdup_printf("%s%s(%s)\n", text, has_open_line ? "\n" : "", ending);
    playback->drawing = content_of(files[DRAWING]);
    return !g_str_has_prefix(text, "bwrap: ") || set_error(error, "%s", g_strchomp(text));
}

static bool run(const Sandbox *sandbox, const char *box, const int *files, Playback *playback,
                GError **error) {
    g_autofree char *program = g_strconcat("./", BUILT_PROGRAM, NULL);
    const Launch launch = {.argv = TEXTS("env", "EXAM_SEED=1", "prlimit", LIMITS, program),
                           .output = files[OUTPUT],
                           .fds = (const int[]){files[SCRIPT], files[DRAWING]},
                           .fd_count = 2};
    const GPid pid = sandbox_start_server(sandbox, box, launch, error);
    return pid > 0 && collect(pid, files, playback, error);
}

bool play_back(const Sandbox *sandbox, const char *box, const char *script, Playback *playback,
               GError **error) {
    int files[FILE_COUNT];
    bool ready = true;
    for (int i = 0; i < FILE_COUNT; i++) {
        files[i] = memfd_create("playback", MFD_CLOEXEC);
        ready = ready && files[i] >= 0;
    }
    ready = ready && pwrite(files[SCRIPT], script, strlen(script), 0) >= 0;
    const bool ran = ready ? run(sandbox, box, files, playback, error)
                           : set_system_error(error, "cannot prepare the input");
    for (int i = 0; i < FILE_COUNT; i++) {
        close(files[i]);
    }
    return ran;
}
