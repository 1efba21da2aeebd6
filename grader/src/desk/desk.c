#include "desk/desk.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/template.h"
#include "desk/remarking.h"
#include "desk/route.h"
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
    GPtrArray *indexes;   /* ClassIndex, one for each exam. */
    GPtrArray *templates; /* As in SCREENS. */
    Remarking *remarking;
    Anonymiser *anonymiser;
};

static ClassIndex *open_class_index(const Desk *desk, const char *exam, const ClassIndex *earlier,
                                    GError **error) {
    MarkedClass *class = marked_class_open(desk->folder, exam, desk->marker, error);
    return class != NULL ? class_index_new(class, desk->anonymiser, earlier, error) : NULL;
}

Desk *desk_new(const char *folder, const char *const *exams, const char *marker, GError **error) {
    g_autoptr(Desk) desk = g_new(Desk, 1);
    *desk = (Desk){folder,
                   marker,
                   LIST_OF(class_index_free),
                   LIST_OF(template_free),
                   g_new0(Remarking, 1),
                   anonymiser_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++) {
        g_autofree char *name = join_path("../desk", SCREENS[i].template);
        if (list_add(desk->templates, template_load(name, error)) == NULL) {
            return NULL;
        }
    }
    g_autofree char *flag = join_path(folder, NAMES_HIDDEN);
    FOR_EACH_TEXT (exam, exams) {
        ClassIndex *index = open_class_index(desk, exam, NULL, error);
        if (index == NULL) {
            return NULL;
        }
        class_index_hide_names(list_add(desk->indexes, index), is_file(flag));
    }
    return g_steal_pointer(&desk);
}

void desk_free(Desk *desk) {
    g_ptr_array_unref(desk->indexes);
    g_ptr_array_unref(desk->templates);
    remarking_clear(desk->remarking);
    g_free(desk->remarking);
    anonymiser_free(desk->anonymiser);
    g_free(desk);
}

bool desk_flush(Desk *desk, GError **error) {
    FOR_EACH (const ClassIndex, index, desk->indexes) {
        if (!marked_class_flush(index->class, error)) {
            return false;
        }
    }
    return true;
}

/* Reads the class again if someone else has changed it. If that fails, the old class index stays.
 */
static bool catch_up(const Desk *desk, ClassIndex **index, GError **error) {
    (*index)->is_behind = marked_class_is_outdated((*index)->class);
    if (!(*index)->is_behind) {
        return true;
    }
    ClassIndex *fresh = open_class_index(desk, (*index)->exam->name, *index, error);
    if (fresh == NULL) {
        g_prefix_error(error, "The results have changed, and cannot be read again: ");
        return false;
    }
    class_index_free(*index);
    *index = fresh;
    return true;
}

/* ---- Screens ---- */

static char *base_of(const Request *request, const ClassIndex *index) {
    g_autofree char *name = g_uri_escape_string(index->exam->name, NULL, FALSE);
    return g_strconcat(request->root, name, "/", NULL);
}

static void paint_frame(const Desk *desk, const View *view, const char *path) {
    const ClassIndex *index = view->index;
    const Progress progress = progress_of(index, EVERYTHING);
    g_autofree char *base = base_of(view->request, index);
    g_autofree char *screen = g_strconcat(base, path, NULL);
    content_set(view->page, {"base", .text = base}, {"exam_title", .text = index->exam->title},
                {"marker", .text = desk->marker}, {"edition", .number = index->edition},
                {"is_marking", .number = desk->remarking->pid != 0},
                {"marking_failure", .text = index->hides_names && desk->remarking->failure != NULL
                                                ? "show names to read why"
                                                : desk->remarking->failure},
                {"hides_names", .number = index->hides_names},
                {"all_left", .number = progress.left}, {"all_unread", .number = progress.unread},
                {"done", .number = 1 - (double)progress.left / MAX(progress.flagged, 1)});
    set_address(view, view->page, "address", screen, view->place, view->route);
    set_address(view, view->page, "next_left", "left", view->place, BY_QUEUE);
    set_address(view, view->page, "undo", "undo", (Place){NULL, WHOLE}, view->route);
    FOR_EACH (const ClassIndex, other, desk->indexes) {
        if (other != index && *path == '\0') {
            g_autofree char *link = base_of(view->request, other);
            content_add(view->page, "other_exams", {"title", .text = other->exam->title},
                        {"link", .text = link}, {"key", .number = other_index + 1},
                        {"left", .number = progress_of(other, EVERYTHING).left});
        }
    }
}

static bool show(const Desk *desk, const ClassIndex *index, const Request *request,
                 const char *path, Reply *reply, GError **error) {
    g_autoptr(Content) page = content_new();
    View view = {index, request, .route = read_route(request), .page = page};
    if (!read_place(index, request, &view.place, error)) {
        return false;
    }
    if (g_str_equal(path, "left")) {
        view.place = next_left(index, view.place);
        path = view.place.student != NULL ? "answer" : "";
    }
    for (size_t i = 0; i < G_N_ELEMENTS(SCREENS); i++) {
        if (g_str_equal(path, SCREENS[i].path)) {
            paint_frame(desk, &view, path);
            if (SCREENS[i].paint != NULL && !SCREENS[i].paint(&view, error)) {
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
static bool take_pulse(const ClassIndex *index, GString *answer, GError **error) {
    g_autoptr(GError) trouble = NULL;
    marked_class_is_writing(index->class, &trouble);
    if (trouble != NULL && !marked_class_flush(index->class, error)) {
        g_prefix_error(error, "Your changes are saved, but sheets and feedback are behind: ");
        return false;
    }
    g_string_append_printf(answer, "%d", index->edition);
    return true;
}

/* ---- Changes. The answer is a sentence, and perhaps a second line with where to go. ---- */

static bool toggle_names(const Desk *desk, const Request *request, GString *answer,
                         GError **error) {
    const bool hides = g_str_equal(request_field(request, "do"), "hide");
    g_autofree char *flag = join_path(desk->folder, NAMES_HIDDEN);
    if (hides ? !write_file(flag, "", 0, error)
              : unlink(flag) != 0 && errno != ENOENT &&
                    !set_system_error(error, "cannot remove %s", flag)) {
        return false;
    }
    FOR_EACH (ClassIndex, index, desk->indexes) {
        class_index_hide_names(index, hides);
    }
    g_string_append(answer, hides ? "Names are hidden." : "Names are shown.");
    return true;
}

static void tell(ClassIndex *index, const char *heading, const Change *change, GString *answer) {
    class_index_follow(index, change);
    g_autofree char *words = change_words(index, change);
    g_string_append_printf(answer, "%s: %s.", heading, words);
}

static bool pass_on(const GError *refusal, GError **error) {
    return refuse(error, HTTP_BAD_REQUEST, "%s.", refusal->message);
}

/* Without an id, it is the marker's last change, and they are taken to see it. */
static bool turn(ClassIndex *index, const Request *request, GString *answer, GError **error) {
    const bool redoes = g_str_equal(request_field(request, "do"), "redo");
    const char *id = request_field(request, "change");
    g_autoptr(GError) refusal = NULL;
    const Change *change = (redoes ? marked_class_redo : marked_class_undo)(
        index->class, *id != '\0' ? id : NULL, &refusal);
    if (change == NULL) {
        return pass_on(refusal, error);
    }
    tell(index, redoes ? "Redone" : "Undone", change, answer);
    g_autofree char *address = change_address(index, change, read_route(request));
    g_string_append_printf(answer, "\n%s", *id == '\0' ? address : "");
    return true;
}

static bool take_form(ClassIndex *index, const Request *request, GString *answer, GError **error) {
    g_autoptr(GPtrArray) decisions = read_form(index, request, error);
    if (decisions == NULL) {
        return false;
    }
    g_autoptr(GError) refusal = NULL;
    const Change *change = marked_class_decide(index->class, decisions, &refusal);
    if (change == NULL) {
        return pass_on(refusal, error);
    }
    tell(index, "Saved", change, answer);
    return true;
}

static bool decide_case(const Desk *desk, const ClassIndex *index, const Request *request,
                        GString *answer, GError **error) {
    g_string_append(answer, "Marking the class again.");
    return remarking_start(desk->remarking, desk->folder, index, request, error);
}

static bool act(const Desk *desk, ClassIndex *index, const Request *request, const char *path,
                GString *answer, GError **error) {
    return g_str_equal(path, "decide")  ? take_form(index, request, answer, error)
           : g_str_equal(path, "undo")  ? turn(index, request, answer, error)
           : g_str_equal(path, "cases") ? decide_case(desk, index, request, answer, error)
           : g_str_equal(path, "names")
               ? toggle_names(desk, request, answer, error)
               : refuse(error, HTTP_NOT_FOUND, "The desk takes no form at \"%.40s\".", path);
}

/* ---- From a request to its reply ---- */

/* A path is <exam>/<screen>. The bare address leads to the first exam that has something left. */
static ClassIndex **find_class_index(const Desk *desk, const Request *request,
                                     const char **screen) {
    const char *slash = strchrnul(request->path, '/');
    g_autofree char *name = g_uri_unescape_segment(request->path, slash, NULL);
    *screen = slash + (*slash == '/');
    FOR_EACH (const ClassIndex, index, desk->indexes) {
        if (*request->path == '\0' ? progress_of(index, EVERYTHING).left > 0
                                   : g_strcmp0(name, index->exam->name) == 0) {
            return (ClassIndex **)&desk->indexes->pdata[index_index];
        }
    }
    return *request->path == '\0' ? (ClassIndex **)desk->indexes->pdata : NULL;
}

static bool respond(const Desk *desk, ClassIndex **index, const Request *request, const char *path,
                    Reply *reply, GError **error) {
    const bool is_screen = !request->is_change && !g_str_equal(path, "pulse");
    if (remarking_has_ended(desk->remarking)) {
        (*index)->edition++;
    }
    /* A class that cannot be read again can still be looked at: the pulse says what is wrong. */
    if (is_screen) {
        if (!(*index)->is_behind) {
            catch_up(desk, index, NULL);
        }
        return show(desk, *index, request, path, reply, error);
    }
    g_autoptr(GString) answer = g_string_new(NULL);
    if (!catch_up(desk, index, error) ||
        !(request->is_change ? act(desk, *index, request, path, answer, error)
                             : take_pulse(*index, answer, error))) {
        return false;
    }
    *reply = (Reply){HTTP_OK, PLAIN, g_steal_pointer(&answer)};
    return true;
}

Reply desk_respond(void *desk, const Request *request) {
    g_autoptr(GError) error = NULL;
    const char *path = NULL;
    ClassIndex **index = find_class_index(desk, request, &path);
    Reply reply;
    if (index == NULL) {
        refuse(&error, HTTP_NOT_FOUND, "These results have no exam \"%.40s\".", request->path);
    } else if (respond(desk, index, request, path, &reply, &error)) {
        return reply;
    } else {
        g_autofree char *message = error->message;
        error->message = shown_text(*index, message);
    }
    return error_reply(error);
}
