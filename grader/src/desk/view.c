#include "desk/view.h"

#include "base/list.h"
#include "report/wording.h"
#include "score/decided.h"

enum { MOST_DEEDS = 3 };

void set_address(const View *view, Content *content, const char *slot, const char *screen,
                 Place place, Route route) {
    g_autofree char *address = address_of(view->index, screen, place, route);
    content_set(content, {slot, .text = address});
}

void set_link(const View *view, Content *content, const char *slot, Place place, Route route) {
    set_address(view, content, slot, place.student != NULL ? "answer" : "./", place, route);
}

void set_shown(const View *view, Content *content, const char *slot, const char *text) {
    g_autofree char *shown = shown_text(view->index, or_empty(text));
    content_set(content, {slot, .text = shown});
}

Content *set_cell(const View *view, Content *content, Place place) {
    const Cell *cell = cell_at(place);
    return content_set(content, {"student", .text = shown_name(view->index, place.student)},
                       {"points", .number = cell->points}, {"is_left", .number = cell->is_left},
                       {"is_seen", .number = cell->is_seen && !cell->is_left});
}

Content *set_question(Content *content, const Question *question) {
    return content_set(content, {"id", .text = question->id}, {"title", .text = question->title},
                       {"out_of", .number = question->points},
                       {"statement", .text = question->statement});
}

/* ---- Decisions ---- */

char *local_time(const char *time) {
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(or_empty(time), NULL);
    g_autoptr(GDateTime) local = moment != NULL ? g_date_time_to_local(moment) : NULL;
    return local != NULL ? g_date_time_format(local, "%F %R") : g_strdup(or_empty(time));
}

static Student *student_of(const ClassIndex *index, const Decision *decision) {
    return g_hash_table_lookup(index->by_name, or_empty(decision->student));
}

Content *add_decision(const View *view, Content *content, const char *list,
                      const Decision *decision) {
    const Student *student = student_of(view->index, decision);
    g_autofree char *words = decision_words(decision);
    g_autofree char *when =
        decision->row > 0 ? g_strdup_printf("line %d", decision->row) : local_time(decision->time);
    Content *item = content_add(content, list, {"decision", .text = decision->id},
                                {"by", .text = decision->marker}, {"when", .text = when},
                                {"is_stale", .number = decision->standing == STANDING_STALE ||
                                                       !fits_rubric(decision, view->index->exam)},
                                {"is_disputed", .number = decision->standing == STANDING_DISPUTED});
    set_shown(view, item, "words", words);
    if (student != NULL && !g_str_equal(student->name, decision->student)) {
        set_shown(view, item, "member", decision->student);
    }
    const bool is_in_words = decision->kind >= DECIDE_WORDING && decision->kind != DECIDE_CANCEL;
    set_shown(view, item, "why", is_in_words ? NULL : decision->text);
    return item;
}

/* A comment that is new comes with its wording, which is then not worth telling. */
static bool is_incidental(const Change *change, const Decision *decision) {
    return decision->kind == DECIDE_WORDING && change->decisions->len > 1;
}

char *change_words(const ClassIndex *index, const Change *change) {
    g_autoptr(GPtrArray) deeds = LIST_OF(g_free);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    const Student *student = NULL;
    const char *name = NULL;
    FOR_EACH (const Decision, decision, change->decisions) {
        if (decision->student != NULL) {
            name = decision->student;
            g_hash_table_add(names, decision->student);
            student = student_of(index, decision);
        }
        if (deeds->len <= MOST_DEEDS && !is_incidental(change, decision)) {
            g_autofree char *words = decision_words(decision);
            g_autofree char *shown = shown_text(index, words);
            names_add(deeds, deeds->len < MOST_DEEDS || names_have(deeds, shown) ? shown : "…");
        }
    }
    g_autofree char *joined = g_strdelimit(names_joined(deeds, ", "), "\n", ' ');
    const guint count = g_hash_table_size(names);
    if (count != 1 || student == NULL) {
        return count == 0   ? g_strdup(joined)
               : count == 1 ? g_strdup_printf("%s (a student who is not in the class)", joined)
                            : g_strdup_printf("%s (%u students)", joined, count);
    }
    const bool is_group = g_str_equal(name, student->name) &&
                          class_index_outline(index, student)->hand_in->members->len > 1;
    return g_strdup_printf("%s (%s%s)", joined, index->hides_names ? student->alias : name,
                           is_group ? ", the whole group" : "");
}

char *change_address(const ClassIndex *index, const Change *change, Route route) {
    const Decision *first = NULL;
    bool is_shared = false;
    FOR_EACH (const Decision, decision, change->decisions) {
        if (!is_incidental(change, decision)) {
            first = first != NULL ? first : decision;
            is_shared |= g_strcmp0(first->student, decision->student) != 0;
        }
    }
    if (first == NULL || first->kind == DECIDE_WORDING) {
        return g_strdup("comments");
    }
    const Place place = {student_of(index, first), class_index_position(index, first->question)};
    return place.student == NULL
               ? g_strdup("policies")
               : address_of(index, is_shared && cell_at(place)->pile != NULL ? "pile" : "answer",
                            place, route);
}

/* ---- What is left ---- */

Progress progress_of(const ClassIndex *index, int question) {
    const int first = question == EVERYTHING ? WHOLE : question;
    const int last = question == EVERYTHING ? (int)index->by_pile->len - 1 : question;
    Progress progress = {0};
    FOR_EACH (Student, student, index->students) {
        for (int i = first; i <= last; i++) {
            const Cell *cell = cell_at((Place){student, i});
            progress.left += cell->is_left;
            progress.flagged += cell->is_flagged;
            progress.written += cell->written != NULL;
            progress.unread += cell->written != NULL && !cell->is_seen;
            progress.answers += cell->pile != NULL;
            progress.seen += cell->is_seen;
            progress.points += cell->points;
        }
    }
    return progress;
}
