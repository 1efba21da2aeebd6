/* examiner watch: check, again on each save, with keys to get a hint and to move through the exam.
 */
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"
#include "sandbox/pool.h"
#include "student/advice.h"
#include "student/assess.h"
#include "student/hints.h"
#include "student/selection.h"
#include "student/student.h"

#include <glib.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

/* ---- Keys ----
 *
 * Single keys from stdin, with no Enter and no echo. */

enum { KEY_NONE = -1, KEY_STOP = -2 };

typedef struct Keys Keys;

enum { PAUSE_MILLISECONDS = 150, ESCAPE = 0x1b, CONTROL_D = 4 };

struct Keys {
    sigset_t stops;
    struct termios usual;
    bool is_changed; /* The terminal is, and `usual` says how it was. */
    bool has_ended;  /* There is no more input. */
};

/* A job in the background would be stopped for touching its terminal. */
static bool is_in_background(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground > 0 && foreground != getpgrp();
}

/* This is done again and again, since a shell undoes it at Ctrl-Z. */
static void take_terminal(Keys *keys) {
    struct termios mode;
    if (!is_in_background() && tcgetattr(STDIN_FILENO, &mode) == 0 && (mode.c_lflag & ICANON)) {
        keys->usual = mode;
        keys->is_changed = true;
        mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
        mode.c_cc[VMIN] = 1;
        mode.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
}

/* From here on, Ctrl-C and its kin wait for await_key or a task to see them. Under nohup, a hang-up
 * stays ignored. */
static Keys *keys_new(void) {
    Keys *keys = g_new0(Keys, 1);
    struct sigaction hang_up;
    sigaction(SIGHUP, NULL, &hang_up);
    sigemptyset(&keys->stops);
    sigaddset(&keys->stops, SIGINT);
    sigaddset(&keys->stops, SIGTERM);
    if (hang_up.sa_handler != SIG_IGN) {
        sigaddset(&keys->stops, SIGHUP);
    }
    sigprocmask(SIG_BLOCK, &keys->stops, NULL);
    take_terminal(keys);
    return keys;
}

/* Puts the terminal back as it was. */
static void keys_free(Keys *keys) {
    if (keys->is_changed && !is_in_background()) {
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &keys->usual);
    }
    g_free(keys);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keys, keys_free)

/* An arrow key sends letters after its escape, which are not meant as keys. */
static int read_key(Keys *keys) {
    unsigned char key = 0;
    keys->has_ended = read(STDIN_FILENO, &key, 1) != 1;
    if (key == ESCAPE) {
        tcflush(STDIN_FILENO, TCIFLUSH);
    }
    return keys->has_ended    ? KEY_NONE
           : key == CONTROL_D ? KEY_STOP
                              : (guchar)g_ascii_tolower((char)key);
}

/* Waits a moment for a key, and returns it in lower case; or KEY_NONE; or KEY_STOP, on Ctrl-C. */
static int await_key(Keys *keys) {
    take_terminal(keys);
    struct pollfd input = {keys->has_ended || is_in_background() ? -1 : STDIN_FILENO, POLLIN, 0};
    const bool is_pressed = poll(&input, 1, PAUSE_MILLISECONDS) > 0;
    if (sigtimedwait(&keys->stops, NULL, &(struct timespec){0}) > 0) {
        return KEY_STOP;
    }
    return is_pressed && !is_in_background() ? read_key(keys) : KEY_NONE;
}

/* ---- Saves ----
 *
 * Notices saves by looking at the files, which works with any editor and on any file system. */

typedef struct Saves Saves;

enum { DEEPEST = 3 };

struct Saves {
    const GPtrArray *works;
    GPtrArray *stamps; /* A string for each Work. */
    int changing;      /* The index of the one that is being saved, or -1. */
};

static void stamp_file(GString *stamp, const char *path) {
    struct stat status;
    if (stat(path, &status) == 0) {
        g_string_append_printf(stamp, "%s %jd %jd.%ld\n", path, (intmax_t)status.st_size,
                               (intmax_t)status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    }
}

/* An editor's swap and backup files, and what the other commands write, are no saves. */
static void stamp_folder(GString *stamp, const Exam *exam, const char *folder, int depth) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        if (*name == '.' || g_str_equal(name, "build")) {
            continue;
        }
        if (has_c_suffix(name) || list_contains(exam->files, name)) {
            stamp_file(stamp, path);
        } else if (depth < DEEPEST && is_folder(path)) {
            stamp_folder(stamp, exam, path, depth + 1);
        }
    }
}

static char *stamp_of(const Work *work) {
    GString *stamp = g_string_new(NULL);
    if (is_folder(work->path)) {
        stamp_folder(stamp, work->exam, work->path, 0);
    } else {
        stamp_file(stamp, work->path);
    }
    return g_string_free(stamp, FALSE);
}

/* Remembers how each Work of the array is now. The array must outlive the result. */
static Saves *saves_new(const GPtrArray *works) {
    Saves *saves = g_new(Saves, 1);
    *saves = (Saves){works, g_ptr_array_new_with_free_func(g_free), -1};
    FOR_EACH (const Work, work, works) {
        g_ptr_array_add(saves->stamps, stamp_of(work));
    }
    return saves;
}

static void saves_free(Saves *saves) {
    g_ptr_array_unref(saves->stamps);
    g_free(saves);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Saves, saves_free)

static bool has_changed(Saves *saves, guint index) {
    g_autofree char *before = saves->stamps->pdata[index];
    saves->stamps->pdata[index] = stamp_of(saves->works->pdata[index]);
    return !g_str_equal(before, saves->stamps->pdata[index]);
}

/* To be called every moment. Returns a Work that has changed, and has stayed still since the last
 * call; or NULL. */
static const Work *look_for_save(Saves *saves) {
    const int changing = saves->changing;
    if (changing >= 0 && !has_changed(saves, changing)) {
        saves->changing = -1;
        return saves->works->pdata[changing];
    }
    for (guint i = 0; saves->changing < 0 && i < saves->works->len; i++) {
        saves->changing = has_changed(saves, i) ? (int)i : -1;
    }
    return NULL;
}

/* ---- Watching ---- */

/* The line of keys, and the cursor's below it. */
enum { FOOTER_ROWS = 2 };

#define KEYS "h hint, t trace, n next, a all, q quit.\n"
#define KEYS_AWAY "\nKeys: Enter back, " KEYS

typedef struct {
    const Work *work;
    GPtrArray *focus; /* The Questions that a save marks; NULL for all. */
    Assessment *last; /* NULL if they could not be marked. */
    char *marked_at;
    GPtrArray *done;    /* Ids, as each question was last marked. */
    bool is_done_stale; /* There was a save since the whole exam was last marked. */
    bool is_verbose;
    bool is_stopped;
} Watch;

static void watch_clear(Watch *watch) {
    g_clear_pointer(&watch->focus, g_ptr_array_unref);
    g_clear_pointer(&watch->last, assessment_free);
    g_ptr_array_unref(watch->done);
    g_free(watch->marked_at);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watch, watch_clear)

static Screen screen_of(const Watch *watch) {
    const int rows = SCREEN_ROWS - FOOTER_ROWS;
    return (Screen){watch->is_verbose, .is_watching = true, rows, rows, watch->done};
}

static void note_progress(Watch *watch, const Assessment *assessment) {
    FOR_EACH (const Mark, mark, assessment->result->marks) {
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(watch->done, mark->id, g_str_equal, &index)) {
            g_ptr_array_remove_index(watch->done, index);
        }
        if (earned_everything(mark)) {
            names_add(watch->done, mark->id);
        }
    }
    watch->is_done_stale &= assessment->questions != NULL;
}

/* Any error but Ctrl-C may be gone by the next save. */
static void show_error(Watch *watch, const GError *error) {
    show_status("");
    watch->is_stopped = is_interruption(error);
    if (!watch->is_stopped) {
        clear_screen();
        fflush(stdout);
        report_error(error);
    }
}

static void show_keys(const Watch *watch) {
    if (!watch->is_stopped) {
        say("Waiting for a save since %s. Keys: " KEYS, watch->marked_at);
        fflush(stdout);
    }
}

static void show_marks(const Watch *watch) {
    const Screen screen = screen_of(watch);
    print_advice(watch->last, &screen);
    g_clear_pointer(&watch->last->preview, g_free); /* It will not be on the screen next time. */
}

static void mark(Watch *watch) {
    const Screen screen = screen_of(watch);
    g_autoptr(GError) error = NULL;
    show_status("Marking...");
    g_clear_pointer(&watch->last, assessment_free);
    watch->last = assess_work(
        (Assignment){watch->work, watch->focus, .previewer = preview_advice, .data = &screen},
        &error);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_free(watch->marked_at);
    watch->marked_at = g_date_time_format(now, "%T");
    if (watch->last != NULL) {
        note_progress(watch, watch->last);
        show_marks(watch);
    } else {
        show_error(watch, error);
    }
    show_keys(watch);
}

/* Finds out which questions are done, and shows nothing: mark() will meet any error again. Returns
 * false on Ctrl-C. */
static bool mark_all(Watch *watch) {
    g_autoptr(GError) error = NULL;
    show_status("Marking...");
    g_autoptr(Assessment) all =
        watch->is_done_stale ? assess_work((Assignment){watch->work, .skips_slips = true}, &error)
                             : NULL;
    if (all != NULL) {
        note_progress(watch, all);
    }
    watch->is_stopped = is_interruption(error);
    return !watch->is_stopped;
}

/* `question` is NULL for the whole exam. */
static void focus_on(Watch *watch, const Question *question) {
    g_clear_pointer(&watch->focus, g_ptr_array_unref);
    if (question != NULL) {
        watch->focus = g_ptr_array_new();
        g_ptr_array_add(watch->focus, (Question *)question);
    }
    mark(watch);
}

/* The first that is not done, going round the exam from `current`; or NULL. */
static const Question *undone_after(const Watch *watch, const Question *current) {
    GPtrArray *questions = watch->work->exam->questions;
    guint index = 0;
    g_ptr_array_find(questions, current, &index);
    for (guint step = 1; step <= questions->len; step++) {
        const Question *question = questions->pdata[(index + step) % questions->len];
        if (!names_have(watch->done, question->id)) {
            return question;
        }
    }
    return NULL;
}

/* It goes to the question that the screen names as next, unless it is there already. */
static void go_to_next(Watch *watch) {
    const GPtrArray *focus = watch->focus;
    const Question *named = watch->last != NULL ? next_question(watch->last) : NULL;
    const Question *current = focus != NULL ? focus->pdata[focus->len - 1] : NULL;
    if (focus == NULL || (named != NULL && (named != current || focus->len > 1))) {
        focus_on(watch, named);
    } else if (mark_all(watch)) {
        focus_on(watch, undone_after(watch, current));
    }
}

static void show_hint(const Watch *watch) {
    g_autofree char *hint = next_hint(watch->last, next_question(watch->last), true);
    clear_screen();
    say("%s" KEYS_AWAY, hint);
    fflush(stdout);
}

static void show_trace(Watch *watch) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) next = g_ptr_array_new();
    g_ptr_array_add(next, (Question *)next_question(watch->last));
    clear_screen();
    if (!trace_work(watch->work, next->pdata[0] != NULL ? next : NULL, &error)) {
        show_error(watch, error);
    }
    say("%s", watch->is_stopped ? "" : KEYS_AWAY);
    fflush(stdout);
}

static void obey(Watch *watch, int key) {
    if (key == KEY_STOP || key == 'q') {
        watch->is_stopped = true;
    } else if (key == 'a') {
        focus_on(watch, NULL);
    } else if (key == 'n') {
        go_to_next(watch);
    } else if (key == 'h' && watch->last != NULL) {
        show_hint(watch);
    } else if (key == 't' && watch->last != NULL) {
        show_trace(watch);
    } else if ((key == '\n' || key == '\r') && watch->last != NULL) {
        show_marks(watch);
        show_keys(watch);
    }
}

static void mark_save(Watch *watch, const Work *saved) {
    watch->is_done_stale = true;
    if (saved != watch->work) {
        watch->work = saved;
        g_ptr_array_set_size(watch->done, 0);
        g_clear_pointer(&watch->focus, g_ptr_array_unref);
    }
    mark(watch);
}

void watch_works(const Selection *selection, bool is_verbose) {
    g_auto(Watch)
        watch = {.done = LIST_OF(g_free), .is_done_stale = true, .is_verbose = is_verbose};
    prctl(PR_SET_PDEATHSIG, SIGTERM); /* It must not outlive a make that was killed. */
    g_autoptr(Saves) saves = saves_new(selection->works);
    g_autoptr(Keys) keys = keys_new();
    g_autoptr(GPtrArray) started = started_works(selection);
    watch.work = started->pdata[0];
    watch.focus = selection->questions != NULL ? g_ptr_array_ref(selection->questions) : NULL;
    if (watch.focus == NULL || mark_all(&watch)) {
        mark(&watch);
    }
    while (!watch.is_stopped) {
        const Work *saved = look_for_save(saves);
        if (saved != NULL) {
            mark_save(&watch, saved);
        } else {
            obey(&watch, await_key(keys));
        }
    }
    show_status("");
}
