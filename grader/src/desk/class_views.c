/* The screens that list the class: its questions, piles, students, comments, policies and history.
 */
#include "base/list.h"
#include "base/text.h"
#include "desk/view.h"
#include "report/proposals_view.h"
#include "report/wording.h"

#include <math.h>

enum { CHANGES_ON_A_PAGE = 100 };

static const Ledger *ledger_of(const View *view) {
    return marked_class_ledger(view->index->class);
}

static Content *set_progress(const View *view, Content *content, int question) {
    const Progress progress = progress_of(view->index, question);
    return content_set(
        content, {"left", .number = progress.left}, {"flagged", .number = progress.flagged},
        {"unread", .number = progress.unread}, {"written", .number = progress.written},
        {"seen", .number = progress.seen}, {"answers", .number = progress.answers},
        {"mean", .number = round(100 * progress.points / MAX(progress.answers, 1)) / 100});
}

/* Where to take a route up again: at its first answer that nobody has looked at, if there is one.
 */
static Place resumption(const ClassIndex *index, Route route, int question) {
    int position = 0;
    g_autoptr(GArray) places = route_through(index, route, (Place){NULL, question}, &position);
    for (int i = 0; i < (int)places->len; i++) {
        const Cell *cell = cell_at(route_place(places, i));
        if (cell->is_left || !cell->is_seen) {
            return route_place(places, i);
        }
    }
    return route_place(places, 0);
}

static Content *set_question_row(const View *view, Content *row, int question) {
    set_progress(view, set_question(row, class_index_question(view->index, question)), question);
    set_address(view, row, "link", "question", (Place){NULL, question}, BY_QUESTION);
    set_link(view, row, "start", resumption(view->index, BY_QUESTION, question), BY_QUESTION);
    set_link(view, row, "read", resumption(view->index, BY_WRITTEN, question), BY_WRITTEN);
    return row;
}

/* A notice may name someone who is not in the class, and whom the anonymiser does not know. */
static void add_notices(const View *view) {
    const GPtrArray *notices = marked_class_notices(view->index->class);
    if (view->index->hides_names) {
        content_set(view->page, {"hidden_notices", .number = notices->len});
    } else {
        content_add_messages(view->page, "notices", notices);
    }
}

/* A program may print its author's name. */
static void add_proposals(const View *view) {
    FOR_EACH (Student, student, view->index->students) {
        const ExamResult *result = class_index_outline(view->index, student);
        const guint known = content_list(view->page, "proposals")->len;
        g_autoptr(Content) way = content_new();
        set_link(view, way, "link", (Place){student, WHOLE}, BY_STUDENT);
        tally_proposals(view->page, result, shown_name(view->index, student),
                        content_text(way, "link"));
        FOR_EACH (Content, item, content_list(view->page, "proposals")) {
            FOR_EACH_TEXT (slot, TEXTS("printed", "fault")) {
                g_autofree char *text = g_strdup(content_text(item, slot));
                if (item_index >= known) {
                    set_shown(view, item, slot, text);
                }
            }
        }
    }
}

bool paint_overview(View *view, GError **error G_GNUC_UNUSED) {
    const ClassIndex *index = view->index;
    Place to_read = {NULL, WHOLE};
    for (int question = 0; question < (int)index->by_pile->len; question++) {
        set_question_row(view, content_add_item(view->page, "questions"), question);
        const Place first = resumption(index, BY_WRITTEN, question);
        if (first.student != NULL &&
            (to_read.student == NULL || (cell_at(to_read)->is_seen && !cell_at(first)->is_seen))) {
            to_read = first;
        }
    }
    set_link(view, view->page, "to_read", to_read, BY_WRITTEN);
    content_set(view->page, {"students", .number = index->students->len},
                {"has_written", .number = to_read.student != NULL},
                {"wholes_left", .number = progress_of(index, WHOLE).left});
    add_notices(view);
    add_proposals(view);
    return true;
}

static bool has_rival(const GPtrArray *standing, const Decision *decision) {
    FOR_EACH (const Decision, other, standing) {
        if (are_rivals(other, decision)) {
            return true;
        }
    }
    return false;
}

static void add_policies(const View *view, int question) {
    g_autoptr(GPtrArray) standing = ledger_standing(ledger_of(view), NULL);
    FOR_EACH (const Decision, decision, standing) {
        if (question == EVERYTHING ||
            class_index_position(view->index, decision->question) == question) {
            content_set(add_decision(view, view->page, "policies", decision),
                        {"is_disputed", .number = has_rival(standing, decision)});
        }
    }
}

bool paint_question(View *view, GError **error) {
    const int question = view->place.question;
    if (question == WHOLE) {
        return refuse(error, HTTP_BAD_REQUEST, "This address names no question.");
    }
    set_question_row(view, view->page, question);
    add_policies(view, question);
    const GPtrArray *students = view->index->by_pile->pdata[question];
    for (guint start = 0, end = 0; start < students->len; start = end) {
        const Place first = {students->pdata[start], question};
        Progress progress = {0};
        for (; end < start + cell_at(first)->pile->size; end++) {
            const Cell *cell = cell_at((Place){students->pdata[end], question});
            progress.left += cell->is_left;
            progress.seen += cell->is_seen;
            progress.points += cell->points;
        }
        const guint size = end - start;
        Content *row =
            content_add(view->page, "piles", {"size", .number = size},
                        {"left", .number = progress.left}, {"seen", .number = progress.seen},
                        {"mean", .number = round(100 * progress.points / size) / 100});
        set_shown(view, row, "label", cell_at(first)->pile->label);
        set_address(view, row, "link", size > 1 ? "pile" : "answer", first, BY_QUESTION);
    }
    return true;
}

bool paint_students(View *view, GError **error G_GNUC_UNUSED) {
    FOR_EACH (Student, student, view->index->students) {
        const ExamResult *result = class_index_outline(view->index, student);
        int left = 0;
        int seen = 0;
        for (int question = WHOLE; question < (int)view->index->by_pile->len; question++) {
            left += cell_at((Place){student, question})->is_left;
            seen += cell_at((Place){student, question})->is_seen;
        }
        Content *row = content_add(
            view->page, "students", {"student", .text = shown_name(view->index, student)},
            {"has_total", .number = result->status != STATUS_ERROR},
            {"is_absent", .number = student->is_absent}, {"total", .number = result->total},
            {"days_late", .number = result->days_late}, {"left", .number = left},
            {"seen", .number = seen});
        set_link(view, row, "link", (Place){student, WHOLE}, BY_STUDENT);
    }
    content_set(view->page, {"out_of", .number = view->index->exam->out_of},
                {"questions", .number = view->index->by_pile->len});
    return true;
}

/* From each comment's id to how often it was given. */
static GHashTable *count_uses(const View *view) {
    GHashTable *uses = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Student, student, view->index->students) {
        g_autoptr(GPtrArray) standing = ledger_standing(ledger_of(view), student->name);
        FOR_EACH (const Decision, decision, standing) {
            if (decision->comment != NULL) {
                const guint count = GPOINTER_TO_UINT(g_hash_table_lookup(uses, decision->comment));
                g_hash_table_insert(uses, decision->comment, GUINT_TO_POINTER(count + 1));
            }
        }
    }
    return uses;
}

static bool is_given_to_all(const GPtrArray *policies, const char *comment) {
    FOR_EACH (const Decision, policy, policies) {
        if (g_strcmp0(policy->comment, comment) == 0) {
            return true;
        }
    }
    return false;
}

bool paint_comments(View *view, GError **error G_GNUC_UNUSED) {
    g_autoptr(GHashTable) uses = count_uses(view);
    g_autoptr(GPtrArray) policies = ledger_standing(ledger_of(view), NULL);
    g_autoptr(GPtrArray) wordings = ledger_wordings(ledger_of(view), NULL);
    for (int question = WHOLE; question < (int)view->index->by_pile->len; question++) {
        FOR_EACH (const Decision, wording, wordings) {
            if (class_index_position(view->index, wording->question) != question) {
                continue;
            }
            g_autoptr(GPtrArray) rivals = ledger_wordings(ledger_of(view), wording->comment);
            Content *row = content_set(
                add_decision(view, view->page, "comments", wording),
                {"id", .text = wording->question}, {"comment", .text = wording->comment},
                {"is_for_all", .number = is_given_to_all(policies, wording->comment)},
                {"is_disputed", .number = has_rival(rivals, wording)},
                {"worth", .text = wording->amount != 0 ? format_change(wording->amount).text : ""},
                {"uses", .number = GPOINTER_TO_UINT(g_hash_table_lookup(uses, wording->comment))});
            set_shown(view, row, "text", wording->text);
        }
    }
    return true;
}

bool paint_policies(View *view, GError **error G_GNUC_UNUSED) {
    add_policies(view, EVERYTHING);
    FOR_EACH (const Question, question, view->index->exam->questions) {
        set_question(content_add_item(view->page, "questions"), question);
    }
    const Exam *exam = view->index->exam;
    content_set(view->page, {"deadline", .text = exam->deadline},
                {"late_per_day", .number = exam->late_per_day},
                {"grace_minutes", .number = exam->grace_minutes});
    return true;
}

static int oldest_first(const void *a, const void *b) {
    return g_strcmp0((*(const Change *const *)a)->time, (*(const Change *const *)b)->time);
}

bool paint_history(View *view, GError **error G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    g_ptr_array_extend(changes, (GPtrArray *)ledger_changes(ledger_of(view)), NULL, NULL);
    g_ptr_array_sort(changes, oldest_first);
    const guint64 skipped = g_ascii_strtoull(request_field(view->request, "skip"), NULL, 10);
    const guint end = changes->len - MIN(skipped, changes->len);
    const guint start = end - MIN(end, CHANGES_ON_A_PAGE);
    for (guint i = end; i-- > start;) {
        const Change *change = changes->pdata[i];
        g_autofree char *when = local_time(change->time);
        g_autofree char *words = change_words(view->index, change);
        g_autofree char *link = change_address(view->index, change, BY_STUDENT);
        content_add(view->page, "changes", {"change", .text = change->id}, {"when", .text = when},
                    {"by", .text = change->marker}, {"words", .text = words},
                    {"link", .text = link}, {"is_undone", .number = change_is_undone(change)},
                    {"undone_by", .text = change->turned_by},
                    {"is_a_file", .number = g_str_equal(change->marker, OVERRIDES_FILE)});
    }
    content_set(view->page, {"older", .number = start > 0 ? changes->len - start : 0});
    return true;
}
