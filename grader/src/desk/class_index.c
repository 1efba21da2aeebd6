#include "desk/class_index.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

enum { LONGEST_WRITTEN = 4000 };

Cell *cell_at(Place place) {
    return &place.student->cells[place.question - WHOLE];
}

const Question *roll_question(const Roll *roll, int question) {
    return question != WHOLE ? roll->exam->questions->pdata[question] : NULL;
}

int roll_position(const Roll *roll, const char *id) {
    guint position = 0;
    return id != NULL &&
                   g_ptr_array_find(roll->exam->questions, exam_question(roll->exam, id), &position)
               ? (int)position
               : WHOLE;
}

const Result *roll_outline(const Roll *roll, const Student *student) {
    return marked_class_outline(roll->class, student->index);
}

/* ---- What decisions change ---- */

static char *footing_of(const Result *result) {
    g_autoptr(GString) facts = g_string_new(result->work);
    FOR_EACH (const Mark, mark, result->marks) {
        g_string_append_printf(facts, " %s", format_points(mark->tested_points).text);
    }
    FOR_EACH (const Decision, decision, result->decisions) {
        g_string_append_printf(facts, " %s", or_empty(decision->id));
    }
    return short_digest(TEXTS(facts->str));
}

static void refresh(const Roll *roll, Student *student, const Result *result) {
    for (int question = WHOLE; question < (int)roll->exam->questions->len; question++) {
        const Mark *mark =
            question != WHOLE ? result_mark(result, roll_question(roll, question)->id) : NULL;
        Cell *cell = cell_at((Place){student, question});
        *cell = (Cell){cell->pile, cell->written, .is_seen = mark != NULL && mark->is_seen,
                       .points = mark != NULL ? mark->points : 0};
    }
    FOR_EACH (const ReviewItem, item, result->items) {
        Cell *cell = cell_at((Place){student, roll_position(roll, item->question)});
        cell->is_flagged = true;
        cell->is_left |= item->is_open;
    }
    g_free(student->footing);
    student->footing = footing_of(result);
}

void roll_follow(Roll *roll, const Change *change) {
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Decision, decision, change->decisions) {
        if (decision->student != NULL) {
            g_hash_table_add(touched, g_hash_table_lookup(roll->by_name, decision->student));
        }
    }
    FOR_EACH (Student, student, roll->students) {
        if (g_hash_table_size(touched) == 0 || g_hash_table_contains(touched, student)) {
            refresh(roll, student, roll_outline(roll, student));
        }
    }
}

/* ---- What they do not ---- */

static char *written_answer(const Mark *mark) {
    g_autoptr(GPtrArray) texts = LIST_OF(g_free);
    for (guint i = 0; mark != NULL && i < mark->outcomes->len; i++) {
        const Outcome *outcome = mark->outcomes->pdata[i];
        if (*or_empty(outcome->answer) != '\0') {
            names_add(texts, outcome->answer);
        }
    }
    g_autofree char *joined = names_joined(texts, "\n");
    return texts->len > 0 ? shorten(joined, LONGEST_WRITTEN) : NULL;
}

/* `known` leads from a question and a key to its pile. */
static const Pile *join_pile(Roll *roll, GHashTable *known, const char *question,
                             const Mark *mark) {
    g_autoptr(Pile) fresh = pile_for(mark);
    char *name = short_digest(TEXTS(question, fresh->key));
    Pile *pile = g_hash_table_lookup(known, name);
    pile = pile != NULL ? pile : list_add(roll->piles, g_steal_pointer(&fresh));
    g_hash_table_insert(known, name, pile);
    pile->size++;
    return pile;
}

static void enter(Roll *roll, GHashTable *known, const Result *result) {
    Student *student = g_new(Student, 1);
    *student = (Student){roll->students->len, g_strdup(result->student),
                         short_digest(TEXTS(roll->exam->name, result->student)),
                         .is_absent = result->hand_in->is_absent,
                         .cells = g_new0(Cell, roll->exam->questions->len + 1)};
    g_hash_table_insert(roll->by_key, student->key, list_add(roll->students, student));
    g_hash_table_insert(roll->by_name, student->name, student);
    mask_learn(roll->mask, result);
    for (guint i = 0; !student->is_absent && i < roll->exam->questions->len; i++) {
        const char *id = roll_question(roll, (int)i)->id;
        const Mark *mark = result_mark(result, id);
        *cell_at((Place){student, (int)i}) =
            (Cell){join_pile(roll, known, id, mark), .written = written_answer(mark)};
        g_ptr_array_add(roll->by_pile->pdata[i], student);
    }
    refresh(roll, student, result);
}

static int compare_keys(const void *a, const void *b) {
    return strcmp((*(Student *const *)a)->key, (*(Student *const *)b)->key);
}

static int compare_indexes(const void *a, const void *b) {
    return (int)(*(Student *const *)a)->index - (int)(*(Student *const *)b)->index;
}

static int compare_piles(const void *a, const void *b, void *question) {
    const Pile *first = cell_at((Place){*(Student *const *)a, *(int *)question})->pile;
    const Pile *second = cell_at((Place){*(Student *const *)b, *(int *)question})->pile;
    return first->kind != second->kind   ? (int)first->kind - (int)second->kind
           : first->size != second->size ? (int)second->size - (int)first->size
                                         : strcmp(first->key, second->key);
}

/* The order of the alphabet would give names away, so hidden names go by their keys. */
void roll_hide_names(Roll *roll, bool hides_names) {
    GCompareFunc compare = hides_names ? compare_keys : compare_indexes;
    roll->hides_names = hides_names;
    roll->edition++;
    g_ptr_array_sort(roll->students, compare);
    FOR_EACH (GPtrArray, students, roll->by_pile) {
        int question = (int)students_index;
        g_ptr_array_sort(students, compare);
        g_ptr_array_sort_with_data(students, compare_piles, &question);
    }
}

static void give_aliases(Roll *roll) {
    g_ptr_array_sort(roll->students, compare_keys);
    FOR_EACH (Student, student, roll->students) {
        student->alias = g_strdup_printf("Student %u", student_index + 1);
    }
}

static void note_changes(Roll *roll, const Roll *earlier) {
    FOR_EACH (Student, student, roll->students) {
        const Student *before = g_hash_table_lookup(earlier->by_key, student->key);
        const bool is_same = before != NULL && g_str_equal(before->footing, student->footing);
        student->changed_in = is_same ? before->changed_in : roll->edition;
    }
}

Roll *roll_new(MarkedClass *class, const Roll *earlier, GError **error) {
    g_autoptr(Roll) roll = g_new(Roll, 1);
    *roll = (Roll){class,
                   marked_class_exam(class),
                   g_ptr_array_new(),
                   LIST_OF(g_ptr_array_unref),
                   LIST_OF(pile_free),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   g_hash_table_new(g_str_hash, g_str_equal),
                   mask_new(),
                   .edition = earlier != NULL ? earlier->edition : 0};
    while (roll->by_pile->len < roll->exam->questions->len) {
        g_ptr_array_add(roll->by_pile, g_ptr_array_new());
    }
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < marked_class_size(class); i++) {
        g_autoptr(Result) result = marked_class_result(class, i, error);
        if (result == NULL) {
            return NULL;
        }
        enter(roll, known, result);
    }
    give_aliases(roll);
    roll_hide_names(roll, earlier != NULL && earlier->hides_names);
    if (earlier != NULL) {
        note_changes(roll, earlier);
    }
    return g_steal_pointer(&roll);
}

static void student_free(Student *student, guint questions) {
    for (guint i = 0; i <= questions; i++) {
        g_free(student->cells[i].written);
    }
    g_free(student->cells);
    g_free(student->name);
    g_free(student->key);
    g_free(student->alias);
    g_free(student->footing);
    g_free(student);
}

void roll_free(Roll *roll) {
    FOR_EACH (Student, student, roll->students) {
        student_free(student, roll->by_pile->len);
    }
    g_ptr_array_unref(roll->students);
    g_ptr_array_unref(roll->by_pile);
    g_ptr_array_unref(roll->piles);
    g_hash_table_unref(roll->by_key);
    g_hash_table_unref(roll->by_name);
    mask_free(roll->mask);
    marked_class_close(roll->class);
    g_free(roll);
}

/* ---- Hidden names ---- */

const char *shown_name(const Roll *roll, const Student *student) {
    return roll->hides_names ? student->alias : student->name;
}

Result *shown_result(const Roll *roll, const Student *student, GError **error) {
    Result *result = marked_class_result(roll->class, student->index, error);
    if (result != NULL && roll->hides_names) {
        mask_result(roll->mask, result);
    }
    return result;
}

char *shown_text(const Roll *roll, const Student *student, const char *text) {
    if (!roll->hides_names) {
        return g_strdup(text);
    }
    for (guint i = 0; student == NULL && i < roll->students->len; i++) {
        const Student *named = roll->students->pdata[i];
        student = strstr(text, named->name) != NULL ? named : NULL;
    }
    return mask_prose(roll->mask, student != NULL ? roll_outline(roll, student) : NULL, text);
}
