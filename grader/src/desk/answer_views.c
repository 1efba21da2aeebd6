/* The screens on which one marks. They have three panes: the student's work, what the grader found
 * in it, and the decision. */
#include "base/list.h"
#include "base/text.h"
#include "desk/view.h"
#include "report/result_view.h"
#include "report/wording.h"

enum { NUMBERED_COMMENTS = 9, OTHER_COMMENTS = 40, WRITTEN_BEFORE = 3, WRITTEN_AFTER = 8 };

static const Question *question_of(const View *view) {
    return class_index_question(view->index, view->place.question);
}

static bool is_here(const View *view, const char *question) {
    return class_index_position(view->index, question) == view->place.question;
}

static const Mark *mark_of(const View *view, const ExamResult *result) {
    return question_of(view) != NULL ? result_mark(result, question_of(view)->id) : NULL;
}

/* ---- What the grader found ---- */

static void add_items(const View *view, const ExamResult *result) {
    FOR_EACH (const ReviewItem, item, result->items) {
        if (is_here(view, item->question)) {
            content_add(view->page, "items", {"text", .text = item->reason->text},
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

static void add_mends(const View *view, const Mark *mark) {
    FOR_EACH (const Mend, mend, mark->mends) {
        Stretch before;
        Stretch after;
        mend_difference(mend, &before, &after);
        Content *item = content_add(
            view->page, "changes", {"kind", .text = mend->is_slip ? "Slip" : "Typo"},
            {"file", .text = mend->file}, {"line", .number = mend->line},
            {"cost", .number = mend->cost}, {"paid_under", .text = mend->paid_under},
            {"unmended", .number = mend->unmended}, {"position", .number = mend_index + 1},
            {"is_accepted", .number = mend->is_accepted},
            {"is_refused", .number = mend->is_refused}, {"is_offered", .number = mend->is_offered},
            {"mended", .number = mend->mended}, {"is_unused", .number = mend->is_unused},
            {"is_one_of_many", .number = mark->mends->len > 1 && !mend->is_offered});
        add_stretch(item, "before", mend->before, before);
        add_stretch(item, "after", mended_line(mend), after);
    }
}

static void add_report(const View *view, const ExamResult *result) {
    add_answer_view(view->page, result, question_of(view) != NULL ? question_of(view)->id : NULL);
}

/* ---- The decision ---- */

/* A look comes with one decision for each item that it closed, which are not worth listing. */
static void add_decisions(const View *view, const ExamResult *result) {
    const char *keys = "AB";
    FOR_EACH (const Decision, decision, result->decisions) {
        if (!is_here(view, decision->question) || decision->item != NULL) {
            continue;
        }
        if (decision->standing == STANDING_DISPUTED) { /* No look settles that. */
            content_set(view->page, {"has_dispute", .number = true},
                        {"needs_look", .number = false});
        }
        if (decision->standing != STANDING_APPLIED) {
            const bool is_look = decision->kind == DECIDE_SEEN;
            const char key[] = {*keys, '\0'};
            keys += *keys != '\0' && !is_look;
            content_set(add_decision(view, view->page, "doubts", decision), {"key", .text = key},
                        {"is_first", .number = *key == 'A'}, {"is_look", .number = is_look});
        } else {
            content_set(add_decision(view, view->page, "decisions", decision),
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
static void add_reusable(const View *view, const GPtrArray *comments) {
    const Ledger *ledger = marked_class_ledger(view->index->class);
    g_autoptr(GPtrArray) all = ledger_wordings(ledger, NULL);
    g_autoptr(GPtrArray) wordings = g_ptr_array_new();
    FOR_EACH (Decision, wording, all) {
        if (is_here(view, wording->question)) {
            g_ptr_array_add(wordings, wording);
        }
    }
    FOR_EACH (const Decision, wording, wordings) {
        const bool is_numbered = wording_index < NUMBERED_COMMENTS;
        const bool is_given = comments != NULL && has_comment(comments, wording->comment);
        if (is_numbered || is_given || wording_index + OTHER_COMMENTS >= wordings->len) {
            Content *item = content_add(
                view->page, is_numbered || is_given ? "reusable" : "more_reusable",
                {"comment", .text = wording->comment}, {"is_given", .number = is_given},
                {"key", .number = is_numbered ? wording_index + 1 : 0},
                {"worth", .text = wording->amount != 0 ? format_change(wording->amount).text : ""});
            set_shown(view, item, "text", wording->text);
        }
    }
}

static void set_mark(const View *view, const ExamResult *result) {
    const Mark *mark = mark_of(view, result);
    Content *question = set_question(content_add_item(view->page, "question"), question_of(view));
    content_set(view->page, {"has_mends", .number = mark != NULL ? mark->mends->len : 0},
                {"unmarked", .text = mark == NULL ? "This submission has no marks." : NULL});
    if (mark != NULL) {
        content_set_mark(question, mark);
        content_set(question, {"has_mark", .number = true});
        content_add_receipt(view->page, mark->receipt);
        add_mends(view, mark);
    }
    add_reusable(view, mark != NULL ? mark->comments : NULL);
    set_shown(view, view->page, "written", cell_at(view->place)->written);
}

static void set_total(const View *view, const ExamResult *result) {
    content_add(
        view->page, "whole", {"status", .text = result_status_name(result)},
        {"tone", .text = status_name(result->status)},
        {"has_total", .number = result->status != STATUS_ERROR},
        {"penalty", .number = result->penalty}, {"late_penalty", .number = result->late_penalty},
        {"days_late", .number = result->days_late}, {"handed_in", .text = result->hand_in->time});
    for (guint i = 0; result->hand_in->members->len > 1 && i < result->hand_in->members->len; i++) {
        const Member *member = result->hand_in->members->pdata[i];
        g_autofree char *alias = g_strdup_printf("Member %u", i + 1);
        const ExamResult own = result_of_member(result, member->id);
        Content *partner = content_add(
            view->page, "partners",
            {"name", .text = view->index->hides_names ? alias : member->name},
            {"number", .number = i + 1}, {"has_own", .number = own.receipt != result->receipt},
            {"total", .number = own.total});
        content_add_receipt(partner, own.receipt);
    }
    content_add_receipt(view->page, result->receipt);
    add_reusable(view, result->comments);
}

/* ---- Where to go from here ---- */

/* Work that the grader could not mark has its questions too, so that it can be marked by hand. */
static void add_strip(const View *view, const ExamResult *result) {
    FOR_EACH (const Question, question, view->index->exam->questions) {
        const Place place = {view->place.student, (int)question_index};
        const Mark *mark = result_mark(result, question->id);
        Content *item = set_cell(view, content_add_item(view->page, "strip"), place);
        content_set(set_question(item, question),
                    {"is_here", .number = is_here(view, question->id)},
                    {"tone", .text = TONE_NAMES[TONE_TODO]}, {"label", .text = "no mark"});
        if (mark != NULL) {
            content_set_mark(item, mark);
        }
        set_link(view, item, "link", place, BY_STUDENT);
    }
}

static void add_written_row(const View *view, const GArray *places, int position) {
    for (int i = position - WRITTEN_BEFORE; i <= position + WRITTEN_AFTER; i++) {
        const Place place = route_place(places, i);
        if (place.student != NULL) {
            Content *item = set_cell(view, content_add_item(view->page, "row"), place);
            content_set(item, {"is_here", .number = i == position});
            set_shown(view, item, "text", cell_at(place)->written);
            set_link(view, item, "link", place, BY_WRITTEN);
        }
    }
}

/* A route ends at the overview, except that the queue goes round while anything else is left. */
static void add_ways(const View *view) {
    const Place here = view->place;
    int position = 0;
    g_autoptr(GArray) places = route_through(view->index, view->route, here, &position);
    const Place previous = route_place(places, position - 1);
    Place next =
        view->route == BY_QUEUE ? next_left(view->index, here) : route_place(places, position + 1);
    if (next.student == here.student && next.question == here.question) {
        next = (Place){NULL, WHOLE};
    }
    content_set(view->page, {"position", .number = view->route != BY_STUDENT ? position + 1 : 0},
                {"length", .number = places->len}, {"is_last", .number = next.student == NULL},
                {"by_student", .number = view->route == BY_STUDENT},
                {"by_queue", .number = view->route == BY_QUEUE});
    set_link(view, view->page, "next", next, view->route);
    if (previous.student != NULL) {
        set_link(view, view->page, "previous", previous, view->route);
    }
    set_link(view, view->page, "other_way", here,
             view->route == BY_STUDENT ? BY_QUESTION : BY_STUDENT);
    if (view->route == BY_WRITTEN) {
        add_written_row(view, places, position);
    }
}

/* ---- The screens ---- */

static ExamResult *read_result(const View *view, GError **error) {
    if (view->place.student == NULL) {
        refuse(error, HTTP_BAD_REQUEST, "This address names no student.");
        return NULL;
    }
    return shown_result(view->index, view->place.student, error);
}

static void set_subject(const View *view, const ExamResult *result) {
    const Cell *cell = cell_at(view->place);
    const bool needs_look = cell->is_left || (cell->pile != NULL && !cell->is_seen);
    content_set(set_cell(view, view->page, view->place),
                {"student_key", .text = view->place.student->key},
                {"total", .number = result->total}, {"total_out_of", .number = result->out_of},
                {"needs_look", .number = needs_look});
    if (cell->pile != NULL) {
        set_shown(view, view->page, "pile_label", cell->pile->label);
        content_set(view->page, {"others_alike", .number = cell->pile->size - 1});
        set_address(view, view->page, "pile_link", "pile", view->place, view->route);
        set_address(view, view->page, "question_link", "question",
                    (Place){NULL, view->place.question}, BY_QUESTION);
    }
    set_link(view, view->page, "student_link", (Place){view->place.student, WHOLE}, BY_STUDENT);
    if (question_of(view) != NULL) {
        set_mark(view, result);
    } else {
        set_total(view, result);
    }
}

bool paint_answer(View *view, GError **error) {
    g_autoptr(ExamResult) result = read_result(view, error);
    if (result == NULL) {
        return false;
    }
    set_subject(view, result);
    add_ways(view);
    add_items(view, result);
    add_decisions(view, result);
    if (view->route == BY_STUDENT || view->place.question == WHOLE) {
        add_strip(view, result);
    }
    add_report(view, result);
    if (view->route != BY_WRITTEN) {
        cut_to_answer(view->page, view->index->exam, question_of(view), result, true);
    }
    return true;
}

/* One whose mark already differs from that of the answer on show starts unticked. Returns the first
 * answer of the next pile. */
static Place add_pile_members(const View *view) {
    const Cell *shown = cell_at(view->place);
    const GPtrArray *students = view->index->by_pile->pdata[view->place.question];
    Place after = {NULL, WHOLE};
    FOR_EACH (Student, student, students) {
        const Place place = {student, view->place.question};
        const Cell *cell = cell_at(place);
        if (cell->pile == shown->pile) {
            Content *member = set_cell(view, content_add_item(view->page, "members"), place);
            content_set(member, {"key", .text = student->key},
                        {"is_ticked", .number = cell->points == shown->points || !cell->is_seen});
            set_link(view, member, "link", place, view->route);
            set_address(view, member, "pile", "pile", place, view->route);
            content_set(member, {"is_shown", .number = cell == shown});
            set_address(view, member, "excerpt", "excerpt", place, view->route);
            after = (Place){student_index + 1 < students->len ? students->pdata[student_index + 1]
                                                              : NULL,
                            place.question};
        }
    }
    return after;
}

bool paint_pile(View *view, GError **error) {
    g_autoptr(ExamResult) result = read_result(view, error);
    if (result == NULL) {
        return false;
    }
    if (cell_at(view->place)->pile == NULL) {
        return refuse(error, HTTP_NOT_FOUND, "This address names no answer to a question.");
    }
    set_subject(view, result);
    const Place after = add_pile_members(view);
    g_autofree char *key = short_digest(
        TEXTS(view->index->exam->name, question_of(view)->id, cell_at(view->place)->pile->key));
    content_set(view->page, {"is_pile", .number = true}, {"pile_key", .text = key},
                {"needs_look", .number = true});
    set_link(view, view->page, "answer_link", view->place, view->route);
    if (view->route == BY_QUEUE) {
        set_address(view, view->page, "next", "left", view->place, BY_QUEUE);
    } else {
        set_address(view, view->page, "next", after.student != NULL ? "pile" : "question", after,
                    BY_QUESTION);
    }
    add_report(view, result);
    return true;
}

bool paint_excerpt(View *view, GError **error) {
    g_autoptr(ExamResult) result = read_result(view, error);
    if (result == NULL) {
        return false;
    }
    add_report(view, result);
    cut_to_answer(view->page, view->index->exam, question_of(view), result, false);
    return true;
}
