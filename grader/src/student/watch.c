/* examiner watch: check, again on each save, with keys to get a hint and to move through the exam.
 */
#include "student/student.h"

#include "base/list.h"
#include "report/wording.h"
#include "sandbox/pool.h"
#include "student/advice.h"
#include "student/hints.h"
#include "student/keys.h"
#include "student/next_question.h"
#include "student/saves.h"

#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>

/* The line of keys, and the cursor's below it. */
enum { FOOTER_ROWS = 2 };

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
        say("Waiting for a save since %s. Keys: h hint, n next, a all, q quit.\n",
            watch->marked_at);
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
static bool survey(Watch *watch) {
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
    } else if (survey(watch)) {
        focus_on(watch, undone_after(watch, current));
    }
}

static void show_hint(const Watch *watch) {
    g_autofree char *hint = next_hint(watch->last, next_question(watch->last), true);
    clear_screen();
    say("%s\nKeys: Enter back, h hint, n next, a all, q quit.\n", hint);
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
    if (watch.focus == NULL || survey(&watch)) {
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
