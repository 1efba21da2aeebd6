#include "student/compare/compare.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "student/program.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_SCRIPT = 1 << 18 };

void script_clear(Script *script) {
    g_clear_pointer(&script->text, g_free);
    g_clear_pointer(&script->given, case_free);
}

bool gives_more_than_text(const Script *script) {
    return script->given != NULL &&
           (script->given->arguments[0] != NULL || script->given->files->len > 0);
}

static bool take_a_case(Script *script, const Exam *exam, const Question *question) {
    g_autofree char *folder = exam_cases_folder(exam, question);
    g_auto(GStrv) names = exam_case_names(exam, question);
    FOR_EACH_TEXT (name, names) {
        script->given =
            list_contains(question->hidden, name) ? NULL : case_load(folder, name, NULL);
        const char *input = script->given != NULL ? script->given->input : NULL;
        if ((input != NULL && *input != '\0') || gives_more_than_text(script)) {
            script->text = g_strdup(input != NULL ? input : "");
            return true;
        }
        script_clear(script);
    }
    return false;
}

/* Takes "70 70", "70,70", "(70; 70)" and "click at 70, 70", with or without a # comment. */
static char *read_clicks(const char *path, const char *text, GError **error) {
    g_autoptr(GRegex) click = g_regex_new(
        "(?i)^(?:>?\\s*click(?: at)?)?[\\s(\"]*(-?[0-9]{1,9})[\\s,;\"]+(-?[0-9]{1,9})[\\s)\",;]*$",
        0, 0, NULL);
    g_autoptr(GString) clicks = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        lines[i][strcspn(lines[i], "#")] = '\0';
        g_auto(GStrv) parts = g_regex_split(click, g_strstrip(lines[i]), 0);
        if (g_strv_length(parts) >= 3) {
            g_string_append_printf(clicks, "%s %s\n", parts[1], parts[2]);
        } else if (*lines[i] != '\0') {
            set_error(error, "%s:%d: write one click on a line, as its x and y in pixels: 70 170",
                      path, i + 1);
            return NULL;
        }
    }
    return g_strdup(clicks->str);
}

static char *read_script(const char *path, bool holds_clicks, GError **error) {
    if (path != NULL && !is_file(path)) {
        set_error(error, "there is no file %s. INPUT names a file that holds what to %s", path,
                  holds_clicks ? "click" : "type");
        return NULL;
    }
    g_autofree char *text = path != NULL ? read_text(path, error) : g_strdup("");
    if (text != NULL && strlen(text) > LONGEST_SCRIPT) {
        set_error(error, "%s is past the limit of %d kB for an input", path, LONGEST_SCRIPT >> 10);
        return NULL;
    }
    return text != NULL && holds_clicks ? read_clicks(path, text, error) : g_steal_pointer(&text);
}

bool script_load(Script *script, const Exam *exam, const Program *program, const char *path,
                 GError **error) {
    g_autofree char *name = g_strdup_printf("scripts/%s.txt", program->name);
    g_autofree char *usual = exam_path(exam, "tests", name);
    path = path == NULL && is_file(usual) ? usual : path;
    FOR_EACH (const Question, question, exam->questions) {
        if (path == NULL && question->kind == KIND_PROGRAM && question->program == program &&
            take_a_case(script, exam, question)) {
            return true;
        }
    }
    script->text = read_script(path, is_graphical(exam, program), error);
    return script->text != NULL;
}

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

static bool put_files(const Case *given, const char *box, GError **error) {
    bool is_put = true;
    for (guint i = 0; is_put && given != NULL && i < given->files->len; i++) {
        const CaseFile *file = given->files->pdata[i];
        g_autofree char *path = join_path(box, file->name);
        gsize size = 0;
        const char *bytes = file->content != NULL ? g_bytes_get_data(file->content, &size) : NULL;
        is_put = file->content == NULL ? make_folder(path, error)
                                       : write_file(path, bytes, (gssize)size, error);
    }
    return is_put;
}

static bool run(const Sandbox *sandbox, const char *box, const Case *given, const int *files,
                Playback *playback, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_words(words, "env", "EXAM_SEED=1", "prlimit", LIMITS, "./" BUILT_PROGRAM);
    if (given != NULL) {
        g_strv_builder_addv(words, (const char **)given->arguments);
    }
    g_auto(GStrv) argv = g_strv_builder_end(words);
    const Launch launch = {.argv = (const char *const *)argv,
                           .output = files[OUTPUT],
                           .fds = (const int[]){files[SCRIPT], files[DRAWING]},
                           .fd_count = 2};
    const GPid pid = sandbox_start_server(sandbox, box, launch, error);
    return pid > 0 && collect(pid, files, playback, error);
}

bool play_back(const Sandbox *sandbox, const char *box, const Script *script, Playback *playback,
               GError **error) {
    int files[FILE_COUNT];
    bool ready = true;
    for (int i = 0; i < FILE_COUNT; i++) {
        files[i] = memfd_create("playback", MFD_CLOEXEC);
        ready = ready && files[i] >= 0;
    }
    ready = ready && pwrite(files[SCRIPT], script->text, strlen(script->text), 0) >= 0;
    const bool ran = ready ? put_files(script->given, box, error) &&
                                 run(sandbox, box, script->given, files, playback, error)
                           : set_system_error(error, "cannot prepare the input");
    for (int i = 0; i < FILE_COUNT; i++) {
        close(files[i]);
    }
    return ran;
}
