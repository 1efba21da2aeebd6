/* The screens that list the class: its questions, piles, students, comments, policies and history.
 */
#include "base/list.h"
#include "desk/view.h"
#include "report/wording.h"

#include <math.h>

enum { CHANGES_ON_A_PAGE = 100 };

static const Ledger *ledger_of(const Scene *scene) {
    return marked_class_ledger(scene->roll->class);
}

static Content *set_progress(const Scene *scene, Content *content, int question) {
    const Progress progress = progress_of(scene->roll, question);
    return content_set(
        content, {"left", .number = progress.left}, {"flagged", .number = progress.flagged},
        {"unread", .number = progress.unread}, {"written", .number = progress.written},
        {"seen", .number = progress.seen}, {"answers", .number = progress.answers},
        {"mean", .number = round(100 * progress.points / MAX(progress.answers, 1)) / 100});
}

/* Where to take a route up again: at its first answer that nobody has looked at, if there is one.
 */
static Place resumption(const Roll *roll, Route route, int question) {
    int position = 0;
    g_autoptr(GArray) places = route_through(roll, route, (Place){NULL, question}, &position);
    for (int i = 0; i < (int)places->len; i++) {
        const Cell *cell = cell_at(route_place(places, i));
        if (cell->is_left || !cell->is_seen) {
            return route_place(places, i);
        }
    }
    return route_place(places, 0);
}

static Content *set_question_row(const Scene *scene, Content *row, int question) {
    set_progress(scene, set_question(row, roll_question(scene->roll, question)), question);
    set_address(scene, row, "link", "question", (Place){NULL, question}, BY_QUESTION);
    set_link(scene, row, "start", resumption(scene->roll, BY_QUESTION, question), BY_QUESTION);
    set_link(scene, row, "read", resumption(scene->roll, BY_WRITTEN, question), BY_WRITTEN);
    return row;
}

/* A notice may name someone who is not in the class, and whom the mask does not know. */
static void add_notices(const Scene *scene) {
    const GPtrArray *notices = marked_class_notices(scene->roll->class);
    if (scene->roll->hides_names) {
        content_set(scene->page, {"hidden_notices", .number = notices->len});
    } else {
        content_add_remarks(scene->page, "notices", notices);
    }
}

bool paint_overview(Scene *scene, GError **error G_GNUC_UNUSED) {
    const Roll *roll = scene->roll;
    Place to_read = {NULL, WHOLE};
    for (int question = 0; question < (int)roll->by_pile->len; question++) {
        set_question_row(scene, content_add_item(scene->page, "questions"), question);
        const Place first = resumption(roll, BY_WRITTEN, question);
        if (first.student != NULL &&
            (to_read.student == NULL || (cell_at(to_read)->is_seen && !cell_at(first)->is_seen))) {
            to_read = first;
        }
    }
    set_link(scene, scene->page, "to_read", to_read, BY_WRITTEN);
    content_set(scene->page, {"students", .number = roll->students->len},
                {"has_written", .number = to_read.student != NULL},
                {"wholes_left", .number = progress_of(roll, WHOLE).left});
    add_notices(scene);
    return true;
}

static bool has_rival(const GPtrArray *standing, const Decision *decision) {
    FOR_EACH (const Decision, other, standing) {
        if (same_matter(other, decision) && !decisions_agree(other, decision)) {
            return true;
        }
    }
    return false;
}

static void add_policies(const Scene *scene, int question) {
    g_autoptr(GPtrArray) standing = ledger_standing(ledger_of(scene), NULL);
    FOR_EACH (const Decision, decision, standing) {
        if (question == EVERYTHING || roll_position(scene->roll, decision->question) == question) {
            content_set(add_decision(scene, scene->page, "policies", decision),
                        {"is_disputed", .number = has_rival(standing, decision)});
        }
    }
}

bool paint_question(Scene *scene, GError **error) {
    const int question = scene->place.question;
    if (question == WHOLE) {
        return refuse(error, HTTP_BAD_REQUEST, "This address names no question.");
    }
    set_question_row(scene, scene->page, question);
    add_policies(scene, question);
    const GPtrArray *students = scene->roll->by_pile->pdata[question];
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
            content_add(scene->page, "piles", {"size", .number = size},
                        {"left", .number = progress.left}, {"seen", .number = progress.seen},
                        {"mean", .number = round(100 * progress.points / size) / 100});
        set_shown(scene, row, "label", first.student, cell_at(first)->pile->label);
        set_address(scene, row, "link", size > 1 ? "pile" : "answer", first, BY_QUESTION);
    }
    return true;
}

bool paint_students(Scene *scene, GError **error G_GNUC_UNUSED) {
    FOR_EACH (Student, student, scene->roll->students) {
        const Result *result = roll_outline(scene->roll, student);
        int left = 0;
        int seen = 0;
        for (int question = WHOLE; question < (int)scene->roll->by_pile->len; question++) {
            left += cell_at((Place){student, question})->is_left;
            seen += cell_at((Place){student, question})->is_seen;
        }
        Content *row = content_add(
            scene->page, "students", {"student", .text = shown_name(scene->roll, student)},
            {"has_total", .number = result->status != STATUS_ERROR},
            {"is_absent", .number = student->is_absent}, {"total", .number = result->total},
            {"days_late", .number = result->days_late}, {"left", .number = left},
            {"seen", .number = seen});
        set_link(scene, row, "link", (Place){student, WHOLE}, BY_STUDENT);
    }
    content_set(scene->page, {"out_of", .number = scene->roll->exam->out_of},
                {"questions", .number = scene->roll->by_pile->len});
    return true;
}

/* From each comment's id to how often it was given. */
static GHashTable *count_uses(const Scene *scene) {
    GHashTable *uses = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Student, student, scene->roll->students) {
        g_autoptr(GPtrArray) standing = ledger_standing(ledger_of(scene), student->name);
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

bool paint_comments(Scene *scene, GError **error G_GNUC_UNUSED) {
    g_autoptr(GHashTable) uses = count_uses(scene);
    g_autoptr(GPtrArray) policies = ledger_standing(ledger_of(scene), NULL);
    g_autoptr(GPtrArray) wordings = ledger_wordings(ledger_of(scene), NULL);
    for (int question = WHOLE; question < (int)scene->roll->by_pile->len; question++) {
        FOR_EACH (const Decision, wording, wordings) {
            if (roll_position(scene->roll, wording->question) != question) {
                continue;
            }
            g_autoptr(GPtrArray) rivals = ledger_wordings(ledger_of(scene), wording->comment);
            Content *row = content_set(
                add_decision(scene, scene->page, "comments", wording),
                {"id", .text = wording->question}, {"comment", .text = wording->comment},
                {"is_for_all", .number = is_given_to_all(policies, wording->comment)},
                {"is_disputed", .number = has_rival(rivals, wording)},
                {"uses", .number = GPOINTER_TO_UINT(g_hash_table_lookup(uses, wording->comment))});
            set_shown(scene, row, "text", NULL, wording->text);
        }
    }
    return true;
}

bool paint_policies(Scene *scene, GError **error G_GNUC_UNUSED) {
    add_policies(scene, EVERYTHING);
    FOR_EACH (const Question, question, scene->roll->exam->questions) {
        set_question(content_add_item(scene->page, "questions"), question);
    }
    if (scene->roll->students->len > 0) {
        const Result *any = roll_outline(scene->roll, scene->roll->students->pdata[0]);
        content_set(scene->page, {"deadline", .text = any->deadline},
                    {"late_per_day", .number = any->late_per_day});
    }
    return true;
}

static int oldest_first(const void *a, const void *b) {
    return g_strcmp0((*(const Change *const *)a)->time, (*(const Change *const *)b)->time);
}

bool paint_history(Scene *scene, GError **error G_GNUC_UNUSED) {
    g_autoptr(GPtrArray) changes = g_ptr_array_new();
    g_ptr_array_extend(changes, (GPtrArray *)ledger_changes(ledger_of(scene)), NULL, NULL);
    g_ptr_array_sort(changes, oldest_first);
    const guint64 skipped = g_ascii_strtoull(visit_field(scene->visit, "skip"), NULL, 10);
    const guint end = changes->len - MIN(skipped, changes->len);
    const guint start = end - MIN(end, CHANGES_ON_A_PAGE);
    for (guint i = end; i-- > start;) {
        const Change *change = changes->pdata[i];
        g_autofree char *when = local_time(change->time);
        g_autofree char *words = change_words(scene->roll, change);
        g_autofree char *link = change_address(scene->roll, change, BY_STUDENT);
        content_add(scene->page, "changes", {"change", .text = change->id}, {"when", .text = when},
                    {"by", .text = change->marker}, {"words", .text = words},
                    {"link", .text = link}, {"is_undone", .number = change_is_undone(change)},
                    {"undone_by", .text = change->turned_by},
                    {"is_a_file", .number = g_str_equal(change->marker, OVERRIDES_FILE)});
    }
    content_set(scene->page, {"older", .number = start > 0 ? changes->len - start : 0});
    return true;
}
