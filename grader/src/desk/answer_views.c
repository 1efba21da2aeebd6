/* The screens on which one marks. They have three panes: the student's work, what the grader found
 * in it, and the decision. */
#include "base/list.h"
#include "desk/excerpt.h"
#include "desk/view.h"
#include "report/student_page.h"
#include "report/wording.h"

enum { NUMBERED_COMMENTS = 9, OTHER_COMMENTS = 40, WRITTEN_BEFORE = 3, WRITTEN_AFTER = 8 };

static const Question *question_of(const Scene *scene) {
    return roll_question(scene->roll, scene->place.question);
}

static bool is_here(const Scene *scene, const char *question) {
    return roll_position(scene->roll, question) == scene->place.question;
}

static const Mark *mark_of(const Scene *scene, const Result *result) {
    return question_of(scene) != NULL ? result_mark(result, question_of(scene)->id) : NULL;
}

/* ---- What the grader found ---- */

static void add_items(const Scene *scene, const Result *result) {
    FOR_EACH (const ReviewItem, item, result->items) {
        if (is_here(scene, item->question)) {
            content_add(scene->page, "items", {"text", .text = item->reason->text},
                        {"is_open", .number = item->is_open});
        }
    }
}

static void add_stretch(Content *mend, const char *list, const char *line, Stretch stretch) {
    g_autofree char *head = g_strndup(line, stretch.start);
    g_autofree char *middle = g_strndup(line + stretch.start, stretch.end - stretch.start);
    content_add(mend, list, {"head", .text = head}, {"middle", .text = middle},
                {"tail", .text = line + stretch.end});
}

static void add_mends(const Scene *scene, const Mark *mark) {
    FOR_EACH (const Mend, mend, mark->mends) {
        Stretch before;
        Stretch after;
        mend_difference(mend, &before, &after);
        Content *item = content_add(
            scene->page, "changes", {"kind", .text = mend->is_slip ? "Slip" : "Typo"},
            {"file", .text = mend->file}, {"line", .number = mend->line},
            {"cost", .number = mend->cost}, {"paid_under", .text = mend->paid_under},
            {"unmended", .number = mend->unmended}, {"position", .number = mend_index + 1},
            {"is_accepted", .number = mend->is_accepted},
            {"is_refused", .number = mend->is_refused},
            {"is_one_of_many", .number = mark->mends->len > 1});
        add_stretch(item, "before", mend->before, before);
        add_stretch(item, "after", mended_line(mend), after);
    }
}

/* Leaves the result with this question alone, and without the hints, which are for the student. */
static void add_report(const Scene *scene, Result *result) {
    const Mark *mark = mark_of(scene, result);
    for (guint i = result->marks->len; i-- > 0;) {
        if (result->marks->pdata[i] != mark) {
            g_ptr_array_remove_index(result->marks, i);
        }
    }
    for (guint i = 0; mark != NULL && i < mark->outcomes->len; i++) {
        g_clear_pointer(&((Outcome *)mark->outcomes->pdata[i])->hint, g_free);
    }
    g_ptr_array_add(content_list(scene->page, "report"), student_page(result));
}

/* ---- The decision ---- */

/* A look comes with one decision for each item that it closed, which are not worth listing. */
static void add_decisions(const Scene *scene, const Result *result) {
    const char *keys = "AB";
    FOR_EACH (const Decision, decision, result->decisions) {
        if (!is_here(scene, decision->question) || decision->item != NULL) {
            continue;
        }
        if (decision->standing == STANDING_DISPUTED) { /* No look settles that. */
            content_set(scene->page, {"has_dispute", .number = true},
                        {"needs_look", .number = false});
        }
        if (decision->standing != STANDING_APPLIED) {
            const bool is_look = decision->kind == DECIDE_SEEN;
            const char key[] = {*keys, '\0'};
            keys += *keys != '\0' && !is_look;
            content_set(add_decision(scene, scene->page, "doubts", decision), {"key", .text = key},
                        {"is_first", .number = *key == 'A'}, {"is_look", .number = is_look});
        } else {
            content_set(add_decision(scene, scene->page, "decisions", decision),
                        {"is_policy", .number = decision->student == NULL});
        }
    }
}

static bool has_comment(const GPtrArray *comments, const char *id) {
    FOR_EACH (const Comment, comment, comments) {
        if (comment->file == NULL && g_strcmp0(comment->id, id) == 0) {
            return true;
        }
    }
    return false;
}

/* The oldest keep their numbers, so that a marker's fingers can learn them. */
static void add_reusable(const Scene *scene, const GPtrArray *comments) {
    const Ledger *ledger = marked_class_ledger(scene->roll->class);
    g_autoptr(GPtrArray) all = ledger_wordings(ledger, NULL);
    g_autoptr(GPtrArray) wordings = g_ptr_array_new();
    FOR_EACH (Decision, wording, all) {
        if (is_here(scene, wording->question)) {
            g_ptr_array_add(wordings, wording);
        }
    }
    FOR_EACH (const Decision, wording, wordings) {
        const bool is_numbered = wording_index < NUMBERED_COMMENTS;
        const bool is_given = comments != NULL && has_comment(comments, wording->comment);
        if (is_numbered || is_given || wording_index + OTHER_COMMENTS >= wordings->len) {
            Content *item =
                content_add(scene->page, is_numbered || is_given ? "reusable" : "more_reusable",
                            {"comment", .text = wording->comment}, {"is_given", .number = is_given},
                            {"key", .number = is_numbered ? wording_index + 1 : 0});
            set_shown(scene, item, "text", scene->place.student, wording->text);
        }
    }
}

static void set_mark(const Scene *scene, const Result *result) {
    const Mark *mark = mark_of(scene, result);
    Content *question = set_question(content_add_item(scene->page, "question"), question_of(scene));
    content_set(scene->page, {"has_mends", .number = mark != NULL ? mark->mends->len : 0},
                {"unmarked", .text = mark == NULL ? "This submission has no marks." : NULL});
    if (mark != NULL) {
        content_set_mark(question, mark);
        content_set(question, {"has_mark", .number = true},
                    {"tested", .number = mark->tested_points},
                    {"is_changed", .number = mark->points != mark->tested_points});
        add_mends(scene, mark);
    }
    add_reusable(scene, mark != NULL ? mark->comments : NULL);
    set_shown(scene, scene->page, "written", scene->place.student, cell_at(scene->place)->written);
}

static void set_total(const Scene *scene, const Result *result) {
    content_add(
        scene->page, "whole", {"status", .text = result_status_name(result)},
        {"tone", .text = status_name(result->status)},
        {"has_total", .number = result->status != STATUS_ERROR},
        {"penalty", .number = result->penalty}, {"late_penalty", .number = result->late_penalty},
        {"days_late", .number = result->days_late}, {"handed_in", .text = result->hand_in->time});
    for (guint i = 0; result->hand_in->members->len > 1 && i < result->hand_in->members->len; i++) {
        const Member *member = result->hand_in->members->pdata[i];
        content_add(scene->page, "partners",
                    {"name", .text = scene->roll->hides_names ? MASKED : member->name});
    }
    add_reusable(scene, result->comments);
}

/* ---- Where to go from here ---- */

/* Work that the grader could not mark has its questions too, so that it can be marked by hand. */
static void add_strip(const Scene *scene, const Result *result) {
    FOR_EACH (const Question, question, scene->roll->exam->questions) {
        const Place place = {scene->place.student, (int)question_index};
        const Mark *mark = result_mark(result, question->id);
        Content *item = set_cell(scene, content_add_item(scene->page, "strip"), place);
        content_set(set_question(item, question),
                    {"is_here", .number = is_here(scene, question->id)},
                    {"tone", .text = TONE_NAMES[TONE_TODO]}, {"label", .text = "no mark"});
        if (mark != NULL) {
            content_set_mark(item, mark);
        }
        set_link(scene, item, "link", place, BY_STUDENT);
    }
}

static void add_written_row(const Scene *scene, const GArray *places, int position) {
    for (int i = position - WRITTEN_BEFORE; i <= position + WRITTEN_AFTER; i++) {
        const Place place = route_place(places, i);
        if (place.student != NULL) {
            Content *item = set_cell(scene, content_add_item(scene->page, "row"), place);
            content_set(item, {"is_here", .number = i == position});
            set_shown(scene, item, "text", place.student, cell_at(place)->written);
            set_link(scene, item, "link", place, BY_WRITTEN);
        }
    }
}

/* A route ends at the overview, except that the queue goes round while anything else is left. */
static void add_ways(const Scene *scene) {
    const Place here = scene->place;
    int position = 0;
    g_autoptr(GArray) places = route_through(scene->roll, scene->route, here, &position);
    const Place previous = route_place(places, position - 1);
    Place next =
        scene->route == BY_QUEUE ? next_left(scene->roll, here) : route_place(places, position + 1);
    if (next.student == here.student && next.question == here.question) {
        next = (Place){NULL, WHOLE};
    }
    content_set(scene->page, {"position", .number = scene->route != BY_STUDENT ? position + 1 : 0},
                {"length", .number = places->len}, {"is_last", .number = next.student == NULL},
                {"by_student", .number = scene->route == BY_STUDENT},
                {"by_queue", .number = scene->route == BY_QUEUE});
    set_link(scene, scene->page, "next", next, scene->route);
    if (previous.student != NULL) {
        set_link(scene, scene->page, "previous", previous, scene->route);
    }
    set_link(scene, scene->page, "other_way", here,
             scene->route == BY_STUDENT ? BY_QUESTION : BY_STUDENT);
    if (scene->route == BY_WRITTEN) {
        add_written_row(scene, places, position);
    }
}

/* ---- The screens ---- */

static Result *read_result(const Scene *scene, GError **error) {
    if (scene->place.student == NULL) {
        refuse(error, HTTP_BAD_REQUEST, "This address names no student.");
        return NULL;
    }
    return shown_result(scene->roll, scene->place.student, error);
}

static void set_subject(const Scene *scene, const Result *result) {
    const Cell *cell = cell_at(scene->place);
    const bool needs_look = cell->is_left || (cell->pile != NULL && !cell->is_seen);
    content_set(set_cell(scene, scene->page, scene->place),
                {"student_key", .text = scene->place.student->key},
                {"total", .number = result->total}, {"total_out_of", .number = result->out_of},
                {"needs_look", .number = needs_look});
    if (cell->pile != NULL) {
        set_shown(scene, scene->page, "pile_label", scene->place.student, cell->pile->label);
        content_set(scene->page, {"others_alike", .number = cell->pile->size - 1});
        set_address(scene, scene->page, "pile_link", "pile", scene->place, scene->route);
        set_address(scene, scene->page, "question_link", "question",
                    (Place){NULL, scene->place.question}, BY_QUESTION);
    }
    set_link(scene, scene->page, "student_link", (Place){scene->place.student, WHOLE}, BY_STUDENT);
    if (question_of(scene) != NULL) {
        set_mark(scene, result);
    } else {
        set_total(scene, result);
    }
}

bool paint_answer(Scene *scene, GError **error) {
    g_autoptr(Result) result = read_result(scene, error);
    if (result == NULL) {
        return false;
    }
    set_subject(scene, result);
    add_ways(scene);
    add_items(scene, result);
    add_decisions(scene, result);
    if (scene->route == BY_STUDENT || scene->place.question == WHOLE) {
        add_strip(scene, result);
    }
    if (scene->route != BY_WRITTEN) {
        add_excerpt(scene->page, scene->roll->exam, question_of(scene), result, true);
    }
    add_report(scene, result);
    return true;
}

/* One whose mark already differs from that of the answer on show starts unticked. Returns the first
 * answer of the next pile. */
static Place add_pile_members(const Scene *scene) {
    const Cell *shown = cell_at(scene->place);
    const GPtrArray *students = scene->roll->by_pile->pdata[scene->place.question];
    Place after = {NULL, WHOLE};
    FOR_EACH (Student, student, students) {
        const Place place = {student, scene->place.question};
        const Cell *cell = cell_at(place);
        if (cell->pile == shown->pile) {
            Content *member = set_cell(scene, content_add_item(scene->page, "members"), place);
            content_set(member, {"key", .text = student->key},
                        {"is_ticked", .number = cell->points == shown->points || !cell->is_seen});
            set_link(scene, member, "link", place, scene->route);
            set_address(scene, member, "excerpt", "excerpt", place, scene->route);
            after = (Place){student_index + 1 < students->len ? students->pdata[student_index + 1]
                                                              : NULL,
                            place.question};
        }
    }
    return after;
}

bool paint_pile(Scene *scene, GError **error) {
    g_autoptr(Result) result = read_result(scene, error);
    if (result == NULL) {
        return false;
    }
    if (cell_at(scene->place)->pile == NULL) {
        return refuse(error, HTTP_NOT_FOUND, "This address names no answer to a question.");
    }
    set_subject(scene, result);
    const Place after = add_pile_members(scene);
    content_set(scene->page, {"is_pile", .number = true}, {"needs_look", .number = true});
    set_link(scene, scene->page, "answer_link", scene->place, scene->route);
    if (scene->route == BY_QUEUE) {
        set_address(scene, scene->page, "next", "left", scene->place, BY_QUEUE);
    } else {
        set_address(scene, scene->page, "next", after.student != NULL ? "pile" : "question", after,
                    BY_QUESTION);
    }
    add_report(scene, result);
    return true;
}

bool paint_excerpt(Scene *scene, GError **error) {
    g_autoptr(Result) result = read_result(scene, error);
    if (result == NULL) {
        return false;
    }
    const Mark *mark = mark_of(scene, result);
    add_excerpt(scene->page, scene->roll->exam, question_of(scene), result, false);
    for (guint i = 0; mark != NULL && i < mark->comments->len; i++) {
        const Comment *comment = mark->comments->pdata[i];
        if (comment->file == NULL) {
            content_add(scene->page, "comments", {"text", .text = comment->text});
        }
    }
    return true;
}
