#include "desk/class_index.h"

#include "base/list.h"
#include "base/text.h"
#include "report/wording.h"

enum { LONGEST_WRITTEN = 4000 };

Cell *cell_at(Place place) {
    return &place.student->cells[place.question - WHOLE];
}

const Question *class_index_question(const ClassIndex *index, int question) {
    return question != WHOLE ? index->exam->questions->pdata[question] : NULL;
}

int class_index_position(const ClassIndex *index, const char *id) {
    guint position = 0;
    return id != NULL && g_ptr_array_find(index->exam->questions, exam_question(index->exam, id),
                                          &position)
               ? (int)position
               : WHOLE;
}

const ExamResult *class_index_outline(const ClassIndex *index, const Student *student) {
    return marked_class_outline(index->class, student->index);
}

/* ---- What decisions change ---- */

static char *footing_of(const ExamResult *result) {
    g_autoptr(GString) facts = g_string_new(result->work);
    FOR_EACH (const Mark, mark, result->marks) {
        g_string_append_printf(facts, " %s", format_points(mark->points).text);
    }
    g_string_append_printf(facts, " %s", format_points(result->total).text);
    FOR_EACH (const Decision, decision, result->decisions) {
        g_string_append_printf(facts, " %s", or_empty(decision->id));
    }
    return short_digest(TEXTS(facts->str));
}

static void refresh(const ClassIndex *index, Student *student, const ExamResult *result) {
    for (int question = WHOLE; question < (int)index->exam->questions->len; question++) {
        const Mark *mark = question != WHOLE
                               ? result_mark(result, class_index_question(index, question)->id)
                               : NULL;
        Cell *cell = cell_at((Place){student, question});
        *cell = (Cell){cell->pile, cell->written, .is_seen = mark != NULL && mark->is_seen,
                       .points = mark != NULL ? mark->points : 0};
    }
    FOR_EACH (const ReviewItem, item, result->items) {
        Cell *cell = cell_at((Place){student, class_index_position(index, item->question)});
        cell->is_flagged |= item->proposal == NULL; /* That is one item, on the overview. */
        cell->is_left |= item->proposal == NULL && item->is_open;
    }
    g_autofree char *before = student->footing;
    student->footing = footing_of(result);
    student->changed_in =
        g_strcmp0(before, student->footing) != 0 ? index->edition : student->changed_in;
}

void class_index_follow(ClassIndex *index, const Change *change) {
    g_autoptr(GHashTable) touched = g_hash_table_new(NULL, NULL);
    bool is_for_all = false;
    index->edition++;
    FOR_EACH (const Decision, decision, change->decisions) {
        if (decision->student != NULL) {
            g_hash_table_add(touched, g_hash_table_lookup(index->by_name, decision->student));
        }
        /* A new comment's wording bears on nobody else. */
        is_for_all |= decision->student == NULL &&
                      (decision->kind != DECIDE_WORDING || change->decisions->len == 1);
    }
    FOR_EACH (Student, student, index->students) {
        if (is_for_all || g_hash_table_contains(touched, student)) {
            refresh(index, student, class_index_outline(index, student));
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
static const Pile *join_pile(ClassIndex *index, GHashTable *known, const char *question,
                             const Mark *mark) {
    g_autoptr(Pile) fresh = pile_for(mark);
    char *name = short_digest(TEXTS(question, fresh->key));
    Pile *pile = g_hash_table_lookup(known, name);
    pile = pile != NULL ? pile : list_add(index->piles, g_steal_pointer(&fresh));
    g_hash_table_insert(known, name, pile);
    pile->size++;
    return pile;
}

static void enter(ClassIndex *index, GHashTable *known, const ExamResult *result) {
    Student *student = g_new(Student, 1);
    *student = (Student){index->students->len, g_strdup(result->student),
                         short_digest(TEXTS(index->exam->name, result->student)),
                         .is_absent = result->hand_in->is_absent,
                         .cells = g_new0(Cell, index->exam->questions->len + 1)};
    g_hash_table_insert(index->by_key, student->key, list_add(index->students, student));
    g_hash_table_insert(index->by_name, student->name, student);
    student->alias =
        g_strdup_printf("Student %d", marked_class_alias(index->class, student->index));
    FOR_EACH (const Member, member, class_index_outline(index, student)->hand_in->members) {
        if (member->id != NULL) {
            g_hash_table_insert(index->by_name, member->id, student);
        }
    }
    anonymiser_learn(index->anonymiser, result);
    for (guint i = 0; !student->is_absent && i < index->exam->questions->len; i++) {
        const char *id = class_index_question(index, (int)i)->id;
        const Mark *mark = result_mark(result, id);
        *cell_at((Place){student, (int)i}) =
            (Cell){join_pile(index, known, id, mark), .written = written_answer(mark)};
        g_ptr_array_add(index->by_pile->pdata[i], student);
    }
    refresh(index, student, result);
}

static int compare_aliases(const void *a, const void *b) {
    return strverscmp((*(Student *const *)a)->alias, (*(Student *const *)b)->alias);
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

/* The order of the alphabet would give names away, so hidden names go by their aliases. */
void class_index_hide_names(ClassIndex *index, bool hides_names) {
    GCompareFunc compare = hides_names ? compare_aliases : compare_indexes;
    index->hides_names = hides_names;
    index->edition++;
    g_ptr_array_sort(index->students, compare);
    FOR_EACH (GPtrArray, students, index->by_pile) {
        int question = (int)students_index;
        g_ptr_array_sort(students, compare);
        g_ptr_array_sort_with_data(students, compare_piles, &question);
    }
}

static void note_changes(ClassIndex *index, const ClassIndex *earlier) {
    FOR_EACH (Student, student, index->students) {
        const Student *before = g_hash_table_lookup(earlier->by_key, student->key);
        const bool is_same = before != NULL && g_str_equal(before->footing, student->footing);
        student->changed_in = is_same ? before->changed_in : index->edition;
    }
}

ClassIndex *class_index_new(MarkedClass *class, Anonymiser *anonymiser, const ClassIndex *earlier,
                            GError **error) {
    g_autoptr(ClassIndex) index = g_new(ClassIndex, 1);
    *index = (ClassIndex){class,
                          marked_class_exam(class),
                          g_ptr_array_new(),
                          LIST_OF(g_ptr_array_unref),
                          LIST_OF(pile_free),
                          g_hash_table_new(g_str_hash, g_str_equal),
                          g_hash_table_new(g_str_hash, g_str_equal),
                          anonymiser,
                          .edition = earlier != NULL ? earlier->edition : 0};
    while (index->by_pile->len < index->exam->questions->len) {
        g_ptr_array_add(index->by_pile, g_ptr_array_new());
    }
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < marked_class_size(class); i++) {
        g_autoptr(ExamResult) result = marked_class_result(class, i, error);
        if (result == NULL) {
            return NULL;
        }
        enter(index, known, result);
    }
    class_index_hide_names(index, earlier != NULL && earlier->hides_names);
    if (earlier != NULL) {
        note_changes(index, earlier);
    }
    return g_steal_pointer(&index);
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

void class_index_free(ClassIndex *index) {
    FOR_EACH (Student, student, index->students) {
        student_free(student, index->by_pile->len);
    }
    g_ptr_array_unref(index->students);
    g_ptr_array_unref(index->by_pile);
    g_ptr_array_unref(index->piles);
    g_hash_table_unref(index->by_key);
    g_hash_table_unref(index->by_name);
    marked_class_close(index->class);
    g_free(index);
}

/* ---- Hidden names ---- */

const char *shown_name(const ClassIndex *index, const Student *student) {
    return index->hides_names ? student->alias : student->name;
}

ExamResult *shown_result(const ClassIndex *index, const Student *student, GError **error) {
    ExamResult *result = marked_class_result(index->class, student->index, error);
    if (result != NULL && index->hides_names) {
        anonymise_result(index->anonymiser, result);
    }
    return result;
}

char *shown_text(const ClassIndex *index, const char *text) {
    return index->hides_names ? anonymise_prose(index->anonymiser, text) : g_strdup(text);
}
