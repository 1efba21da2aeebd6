#include "desk/desk.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/template.h"
#include "desk/forms.h"
#include "desk/view.h"

#include <errno.h>
#include <unistd.h>

#define HTML "text/html; charset=utf-8"
#define PLAIN "text/plain; charset=utf-8"

/* While this file is in the results folder, names are hidden, so that a new start shows none. */
#define NAMES_HIDDEN ".names-hidden"

static const struct {
    const char *path;
    const char *template;
    const char *type;
    Painter *paint;
} SCREENS[] = {
    {"", "overview.html", HTML, paint_overview},
    {"question", "question.html", HTML, paint_question},
    {"answer", "answer.html", HTML, paint_answer},
    {"pile", "pile.html", HTML, paint_pile},
    {"excerpt", "excerpt.html", HTML, paint_excerpt},
    {"students", "students.html", HTML, paint_students},
    {"comments", "comments.html", HTML, paint_comments},
    {"policies", "policies.html", HTML, paint_policies},
    {"history", "history.html", HTML, paint_history},
    {"desk.css", "desk.css", "text/css; charset=utf-8", NULL},
    {"desk.js", "desk.js", "text/javascript; charset=utf-8", NULL},
};

struct Desk {
    const char *folder;
    const char *marker;
    GPtrArray *rolls;     /* Roll, one for each exam. */
    GPtrArray *templates; /* As in SCREENS. */
};

static Roll *open_roll(const Desk *desk, const char *exam, const Roll *earlier, GError **error) {
    MarkedClass *class = marked_class_open(desk->folder, exam, desk->marker, error);
    return class != NULL ? roll_new(class, earlier, error) : NULL;
}

Desk *desk_new(const char *folder, const char *const *exams, const char *marker, GError **error) {
    g_autoptr(Desk) desk = g_new(Desk, 1);
    *desk = (Desk){folder, marker, LIST_OF(roll_free), LIST_OF(template_free)};
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++) {
        g_autofree char *name = join_path("../desk", SCREENS[i].template);
        if (list_add(desk->templates, template_load(name, error)) == NULL) {
            return NULL;
        }
    }
    g_autofree char *flag = join_path(folder, NAMES_HIDDEN);
    FOR_EACH_TEXT (exam, exams) {
        Roll *roll = open_roll(desk, exam, NULL, error);
        if (roll == NULL) {
            return NULL;
        }
        roll_hide_names(list_add(desk->rolls, roll), is_file(flag));
    }
    return g_steal_pointer(&desk);
}

void desk_free(Desk *desk) {
    g_ptr_array_unref(desk->rolls);
    g_ptr_array_unref(desk->templates);
    g_free(desk);
}

bool desk_flush(Desk *desk, GError **error) {
    FOR_EACH (const Roll, roll, desk->rolls) {
        if (!marked_class_flush(roll->class, error)) {
            return false;
        }
    }
    return true;
}

/* Reads the class again if someone else has changed it. If that fails, the old roll stays. */
static bool catch_up(const Desk *desk, Roll **roll, GError **error) {
    (*roll)->is_behind = marked_class_is_outdated((*roll)->class);
    if (!(*roll)->is_behind) {
        return true;
    }
    Roll *fresh = open_roll(desk, (*roll)->exam->name, *roll, error);
    if (fresh == NULL) {
        g_prefix_error(error, "The results have changed, and cannot be read again: ");
        return false;
    }
    roll_free(*roll);
    *roll = fresh;
    return true;
}

/* ---- Screens ---- */

static char *base_of(const Visit *visit, const Roll *roll) {
    g_autofree char *name = g_uri_escape_string(roll->exam->name, NULL, FALSE);
    return g_strconcat(visit->root, name, "/", NULL);
}

static void paint_frame(const Desk *desk, const Scene *scene, const char *path) {
    const Roll *roll = scene->roll;
    const Progress progress = progress_of(roll, EVERYTHING);
    g_autofree char *base = base_of(scene->visit, roll);
    g_autofree char *screen = g_strconcat(base, path, NULL);
    content_set(scene->page, {"base", .text = base}, {"exam_title", .text = roll->exam->title},
                {"marker", .text = desk->marker}, {"edition", .number = roll->edition},
                {"hides_names", .number = roll->hides_names}, {"all_left", .number = progress.left},
                {"all_unread", .number = progress.unread},
                {"done", .number = 1 - (double)progress.left / MAX(progress.flagged, 1)});
    set_address(scene, scene->page, "address", screen, scene->place, scene->route);
    set_address(scene, scene->page, "next_left", "left", scene->place, BY_QUEUE);
    set_address(scene, scene->page, "undo", "undo", (Place){NULL, WHOLE}, scene->route);
    FOR_EACH (const Roll, other, desk->rolls) {
        if (other != roll && *path == '\0') {
            g_autofree char *link = base_of(scene->visit, other);
            content_add(scene->page, "other_exams", {"title", .text = other->exam->title},
                        {"link", .text = link}, {"key", .number = other_index + 1},
                        {"left", .number = progress_of(other, EVERYTHING).left});
        }
    }
}

static bool show(const Desk *desk, const Roll *roll, const Visit *visit, const char *path,
                 Reply *reply, GError **error) {
    g_autoptr(Content) page = content_new();
    Scene scene = {roll, visit, .route = read_route(visit), .page = page};
    if (!read_place(roll, visit, &scene.place, error)) {
        return false;
    }
    if (g_str_equal(path, "left")) {
        scene.place = next_left(roll, scene.place);
        path = scene.place.student != NULL ? "answer" : "";
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++) {
        if (g_str_equal(path, SCREENS[i].path)) {
            paint_frame(desk, &scene, path);
            if (SCREENS[i].paint != NULL && !SCREENS[i].paint(&scene, error)) {
                return false;
            }
            *reply =
                (Reply){HTTP_OK, SCREENS[i].type, template_render(desk->templates->pdata[i], page)};
            return true;
        }
    }
    return refuse(error, HTTP_NOT_FOUND, "The desk has no screen \"%.40s\".", path);
}

/* What an open page asks every few seconds. The answer is the edition, or else what is wrong. */
static bool take_pulse(const Roll *roll, GString *answer, GError **error) {
    g_autoptr(GError) trouble = NULL;
    marked_class_is_writing(roll->class, &trouble);
    if (trouble != NULL && !marked_class_flush(roll->class, error)) {
        g_prefix_error(error, "Your changes are saved, but sheets and feedback are behind: ");
        return false;
    }
    g_string_append_printf(answer, "%d", roll->edition);
    return true;
}

/* ---- Changes. The answer is a sentence, and perhaps a second line with where to go. ---- */

static bool toggle_names(const Desk *desk, const Visit *visit, GString *answer, GError **error) {
    const bool hides = g_str_equal(visit_field(visit, "do"), "hide");
    g_autofree char *flag = join_path(desk->folder, NAMES_HIDDEN);
    if (hides ? !write_file(flag, "", 0, error)
              : unlink(flag) != 0 && errno != ENOENT &&
                    !set_system_error(error, "cannot remove %s", flag)) {
        return false;
    }
    FOR_EACH (Roll, roll, desk->rolls) {
        roll_hide_names(roll, hides);
    }
    g_string_append(answer, hides ? "Names are hidden." : "Names are shown.");
    return true;
}

static void tell(Roll *roll, const char *heading, const Change *change, GString *answer) {
    roll_follow(roll, change);
    g_autofree char *words = change_words(roll, change);
    g_string_append_printf(answer, "%s: %s.", heading, words);
}

static bool pass_on(const GError *refusal, GError **error) {
    return refuse(error, HTTP_BAD_REQUEST, "%s.", refusal->message);
}

/* Without an id, it is the marker's last change, and they are taken to see it. */
static bool turn(Roll *roll, const Visit *visit, GString *answer, GError **error) {
    const bool redoes = g_str_equal(visit_field(visit, "do"), "redo");
    const char *id = visit_field(visit, "change");
    g_autoptr(GError) refusal = NULL;
    const Change *change = (redoes ? marked_class_redo : marked_class_undo)(
        roll->class, *id != '\0' ? id : NULL, &refusal);
    if (change == NULL) {
        return pass_on(refusal, error);
    }
    tell(roll, redoes ? "Redone" : "Undone", change, answer);
    g_autofree char *address = change_address(roll, change, read_route(visit));
    g_string_append_printf(answer, "\n%s", *id == '\0' ? address : "");
    return true;
}

static bool take_form(Roll *roll, const Visit *visit, GString *answer, GError **error) {
    g_autoptr(GPtrArray) decisions = read_form(roll, visit, error);
    if (decisions == NULL) {
        return false;
    }
    g_autoptr(GError) refusal = NULL;
    const Change *change = marked_class_decide(roll->class, decisions, &refusal);
    if (change == NULL) {
        return pass_on(refusal, error);
    }
    tell(roll, "Saved", change, answer);
    return true;
}

static bool act(const Desk *desk, Roll *roll, const Visit *visit, const char *path, GString *answer,
                GError **error) {
    return g_str_equal(path, "decide") ? take_form(roll, visit, answer, error)
           : g_str_equal(path, "undo") ? turn(roll, visit, answer, error)
           : g_str_equal(path, "names")
               ? toggle_names(desk, visit, answer, error)
               : refuse(error, HTTP_NOT_FOUND, "The desk takes no form at \"%.40s\".", path);
}

/* ---- From a request to its reply ---- */

/* A path is <exam>/<screen>. The bare address leads to the first exam that has something left. */
static Roll **find_roll(const Desk *desk, const Visit *visit, const char **screen) {
    const char *slash = strchrnul(visit->path, '/');
    g_autofree char *name = g_uri_unescape_segment(visit->path, slash, NULL);
    *screen = slash + (*slash == '/');
    FOR_EACH (const Roll, roll, desk->rolls) {
        if (*visit->path == '\0' ? progress_of(roll, EVERYTHING).left > 0
                                 : g_strcmp0(name, roll->exam->name) == 0) {
            return (Roll **)&desk->rolls->pdata[roll_index];
        }
    }
    return *visit->path == '\0' ? (Roll **)desk->rolls->pdata : NULL;
}

static bool respond(const Desk *desk, Roll **roll, const Visit *visit, const char *path,
                    Reply *reply, GError **error) {
    const bool is_screen = !visit->is_change && !g_str_equal(path, "pulse");
    /* A class that cannot be read again can still be looked at: the pulse says what is wrong. */
    if (is_screen) {
        if (!(*roll)->is_behind) {
            catch_up(desk, roll, NULL);
        }
        return show(desk, *roll, visit, path, reply, error);
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    if (!catch_up(desk, roll, error) ||
        !(visit->is_change ? act(desk, *roll, visit, path, answer, error)
                           : take_pulse(*roll, answer, error))) {
        return false;
    }
    *reply = (Reply){HTTP_OK, PLAIN, g_steal_pointer(&answer)};
    return true;
}

Reply desk_respond(void *desk, const Visit *visit) {
    g_autoptr(GError) error = NULL;
    const char *path = NULL;
    Roll **roll = find_roll(desk, visit, &path);
    Reply reply;
    if (roll == NULL) {
        refuse(&error, HTTP_NOT_FOUND, "These results have no exam \"%.40s\".", visit->path);
    } else if (respond(desk, roll, visit, path, &reply, &error)) {
        return reply;
    } else {
        g_autofree char *message = error->message;
        error->message = shown_text(*roll, NULL, message);
    }
    return error_reply(error);
}
