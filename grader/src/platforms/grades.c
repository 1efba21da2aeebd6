#include "platforms/grades.h"

#include "base/csv.h"
#include "base/list.h"
#include "base/text.h"

typedef enum { DAYS_LATE, LATE_PENALTY, ADJUSTMENT, GROUP, NAME, NUMBER, EMAIL, EXTRAS } Extra;

static const char *const EXTRA_TITLES[EXTRAS] = {"days_late", "late_penalty", "adjustment", "group",
                                                 "name",      "number",       "email"};

/* Each part is written already, with the separator that comes before it. */
typedef struct {
    GString *start; /* Up to the notes. */
    GString *extras[EXTRAS];
} Row;

struct Grades {
    const Exam *exam;
    char separator;
    GPtrArray *rows; /* The header first. */
    bool is_used[EXTRAS];
};

static void row_free(Row *row) {
    g_string_free(row->start, TRUE);
    for (Extra extra = 0; extra < EXTRAS; extra++) {
        g_string_free(row->extras[extra], TRUE);
    }
    g_free(row);
}

static Row *add_row(Grades *grades, const char *name) {
    Row *row = LIST_ADD(grades->rows, Row, .start = g_string_new(NULL));
    csv_append_text(row->start, name, grades->separator);
    for (Extra extra = 0; extra < EXTRAS; extra++) {
        row->extras[extra] = g_string_new(NULL);
    }
    return row;
}

static void add_text(const Grades *grades, GString *cells, const char *text) {
    g_string_append_c(cells, grades->separator);
    csv_append_text(cells, text != NULL ? text : "", grades->separator);
}

static void add_points(const Grades *grades, GString *cells, bool exists, double points) {
    PointsText cell = format_points(points);
    g_strdelimit(cell.text, ".", grades->separator == ';' ? ',' : '.');
    g_string_append_printf(cells, "%c%s", grades->separator, exists ? cell.text : "");
}

Grades *grades_new(const Exam *exam, char separator) {
    Grades *grades = g_new(Grades, 1);
    *grades = (Grades){exam, separator, .rows = LIST_OF(row_free)};
    const Row *header = add_row(grades, "student");
    FOR_EACH_TEXT (title, TEXTS("total", "out_of", "status")) {
        add_text(grades, header->start, title);
    }
    FOR_EACH (const Question, question, exam->questions) {
        add_text(grades, header->start, question->id);
    }
    FOR_EACH_TEXT (title, TEXTS("bonus", "penalty", "notes")) {
        add_text(grades, header->start, title);
    }
    for (Extra extra = 0; extra < EXTRAS; extra++) {
        add_text(grades, header->extras[extra], EXTRA_TITLES[extra]);
    }
    return grades;
}

void grades_free(Grades *grades) {
    g_ptr_array_unref(grades->rows);
    g_free(grades);
}

/* The sheet is the teacher's, so it also says who decided what. */
static char *notes_of(const ExamResult *result) {
    g_autofree char *reasons = messages_text(result->reasons, " ");
    GString *notes = g_string_new(reasons);
    FOR_EACH (const ReviewItem, item, result->items) {
        if (item->is_open && item->detail != NULL) {
            g_string_append_printf(notes, " [%s]", item->detail);
        }
    }
    return g_string_free(notes, FALSE);
}

static void add_marks(const Grades *grades, GString *cells, const ExamResult *result) {
    const bool is_marked = result->status != STATUS_ERROR;
    add_points(grades, cells, is_marked, result->total);
    add_points(grades, cells, true, result->out_of);
    add_text(grades, cells, result_status_name(result));
    FOR_EACH (const Question, question, grades->exam->questions) {
        const Mark *mark = result_mark(result, question->id);
        add_points(grades, cells, mark != NULL && !mark->is_cancelled,
                   mark != NULL ? mark->points : 0);
    }
    add_points(grades, cells, is_marked, result->bonus);
    add_points(grades, cells, is_marked, result->penalty);
    g_autofree char *notes = notes_of(result);
    add_text(grades, cells, notes);
}

static void add_person(Grades *grades, const ExamResult *result, const Member *member) {
    const bool is_marked = result->status != STATUS_ERROR;
    const bool is_in_group = result->hand_in->members->len > 1;
    const bool is_renamed =
        !is_in_group && member->name != NULL && !g_str_equal(member->name, result->student);
    const Row *row = add_row(grades, is_in_group ? member->name : result->student);
    add_marks(grades, row->start, result);
    add_points(grades, row->extras[DAYS_LATE], is_marked, result->days_late);
    add_points(grades, row->extras[LATE_PENALTY], is_marked, result->late_penalty);
    add_points(grades, row->extras[ADJUSTMENT], is_marked, result->adjustment);
    add_text(grades, row->extras[GROUP], is_in_group ? result->student : NULL);
    add_text(grades, row->extras[NAME], member->name);
    add_text(grades, row->extras[NUMBER], member->number);
    add_text(grades, row->extras[EMAIL], member->email);
    const bool uses[EXTRAS] = {result->has_late_policy,
                               result->has_late_policy,
                               result->adjustment != 0,
                               is_in_group,
                               is_renamed,
                               member->number != NULL,
                               member->email != NULL};
    for (Extra extra = 0; extra < EXTRAS; extra++) {
        grades->is_used[extra] |= uses[extra];
    }
}

void grades_add(Grades *grades, const ExamResult *result) {
    FOR_EACH (const Member, member, result->hand_in->members) {
        const ExamResult own = result_of_member(result, member->id);
        add_person(grades, &own, member);
    }
    if (result->hand_in->members->len == 0) {
        add_person(grades, result, &(Member){0});
    }
}

GString *grades_text(const Grades *grades) {
    const bool is_french = grades->separator == ';';
    GString *sheet = g_string_new(is_french ? "\xEF\xBB\xBF" : "");
    FOR_EACH (const Row, row, grades->rows) {
        g_string_append(sheet, row->start->str);
        for (Extra extra = 0; extra < EXTRAS; extra++) {
            g_string_append(sheet, grades->is_used[extra] ? row->extras[extra]->str : "");
        }
        g_string_append(sheet, is_french ? "\r\n" : "\n");
    }
    return sheet;
}
