#include "exam/overrides_sheet.h"

#include "base/csv.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"

#include <sys/stat.h>

typedef struct {
    int student, question, points, comment;
} Columns;

typedef struct {
    const Exam *exam;
    const GPtrArray *students;
    GPtrArray *student_keys;
    const char *text;
    Columns columns;
    int width; /* The number of columns up to the last that has a title. */
    char separator;
} Sheet;

static Columns find_columns(const CsvRow *row) {
    return (Columns){
        csv_column(row, TEXTS("student", "students", "name", "étudiant", "etudiant", "nom")),
        csv_column(row, TEXTS("question", "questions", "question id")),
        csv_column(row, TEXTS("points", "point", "mark", "grade", "note")),
        csv_column(row, TEXTS("comment", "comments", "commentaire", "commentaires")),
    };
}

static bool is_header(const CsvRow *row) {
    const Columns columns = find_columns(row);
    return columns.student >= 0 && columns.question >= 0 && columns.points >= 0;
}

static const Question *find_question(const Exam *exam, const char *id) {
    g_autofree char *wanted = loose_key(id);
    FOR_EACH (const Question, question, exam->questions) {
        g_autofree char *key = loose_key(question->id);
        if (g_str_equal(key, wanted)) {
            return question;
        }
    }
    return NULL;
}

/* The header may be left out, if the columns are in the usual order. */
static bool is_first_row(const CsvRow *row, const void *exam) {
    return is_header(row) || find_question(exam, csv_text(row, 1)) != NULL;
}

static const char *find_student(const Sheet *sheet, const char *name, GError **error) {
    g_autofree char *wanted = loose_key(name);
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    const char *found = NULL;
    const char *other = NULL;
    FOR_EACH (const char, student, sheet->students) {
        if (g_str_equal(student, name) || g_str_equal(student, trimmed)) {
            return student;
        }
        if (g_str_equal(g_ptr_array_index(sheet->student_keys, student_index), wanted)) {
            other = found;
            found = student;
        }
    }
    if (found == NULL) {
        set_error(error, "no student \"%s\" took %s; copy the name from grades.csv", trimmed,
                  sheet->exam->name);
    } else if (other != NULL) {
        set_error(error, "\"%s\" could be \"%s\" or \"%s\"; copy the name from grades.csv", trimmed,
                  other, found);
    }
    return other == NULL ? found : NULL;
}

static bool refuse_question(const Exam *exam, const char *id, GError **error) {
    g_autoptr(GString) ids = g_string_new(NULL);
    FOR_EACH (const Question, question, exam->questions) {
        g_string_append_printf(ids, "%s%s", ids->len > 0 ? ", " : "", question->id);
    }
    return set_error(error, "%s has no question \"%s\"; it has %s", exam->name, id, ids->str);
}

static bool is_bare_integer(const Sheet *sheet, const CsvRow *row, int column) {
    if ((guint)column >= row->cells->len) {
        return false;
    }
    const CsvCell *cell = &g_array_index(row->cells, CsvCell, column);
    const char *raw = sheet->text + cell->start;
    const gsize digits = strspn(raw + strspn(raw, " "), "0123456789");
    return digits > 0 && strspn(raw, " 0123456789") >= cell->end - cell->start;
}

/* Between commas, 1,5 reads as 1 point with the comment 5. */
static bool has_split_decimal(const Sheet *sheet, const CsvRow *row) {
    const int next = sheet->columns.points + 1;
    const bool is_out_of_place = next == sheet->columns.comment || next >= sheet->width ||
                                 (int)row->cells->len > sheet->width;
    return sheet->separator == ',' && is_out_of_place && is_bare_integer(sheet, row, next - 1) &&
           is_bare_integer(sheet, row, next);
}

static bool read_points(const Sheet *sheet, const CsvRow *row, const Question *question,
                        double *points, GError **error) {
    const char *text = csv_text(row, sheet->columns.points);
    const char *next = csv_text(row, sheet->columns.points + 1);
    if (has_split_decimal(sheet, row)) {
        return set_error(error, "%s,%s may be one number or two cells; write %s.%s, or %s.0,%s",
                         text, next, text, next, text, next);
    }
    if (!parse_number(text, points)) {
        return set_error(error, "the points must be a number from 0 to %s, not \"%s\"",
                         format_points(question->points).text, text);
    }
    *points = round_points(*points);
    return (*points >= 0 && *points <= round_points(question->points)) ||
           set_error(error, "%s points is out of range: %s is marked from 0 to %s", text,
                     question->id, format_points(question->points).text);
}

/* A comment in the last column may have been typed with separators and no quotes. */
static char *read_comment(const Sheet *sheet, const CsvRow *row) {
    const int column = sheet->columns.comment;
    GString *comment = g_string_new(csv_text(row, column));
    for (int i = column + 1; column + 1 == sheet->width && i < (int)row->cells->len; i++) {
        if (*csv_text(row, i) != '\0') {
            g_string_append_printf(comment, "%c%s", sheet->separator, csv_text(row, i));
        }
    }
    return g_strstrip(g_string_free(comment, FALSE));
}

static bool add_override(Overrides *overrides, const char *student, const Question *question,
                         Override override, GError **error) {
    const Override *known = overrides_find(overrides, student, question->id);
    if (known == NULL) {
        overrides_set(overrides, student, question->id, override);
        return true;
    }
    return (known->points == override.points && g_str_equal(known->comment, override.comment)) ||
           set_error(error, "%s of \"%s\" is set differently on line %d; keep one of the two",
                     question->id, student, known->line);
}

static bool read_row(Overrides *overrides, const Sheet *sheet, const CsvRow *row, GError **error) {
    const char *name = csv_text(row, sheet->columns.student);
    const bool is_remark = *csv_text(row, 0) == '#' && find_student(sheet, name, NULL) == NULL;
    if (is_remark || is_header(row)) {
        return true;
    }
    const char *student = find_student(sheet, name, error);
    if (student == NULL) {
        return false;
    }
    const char *id = csv_text(row, sheet->columns.question);
    const Question *question = find_question(sheet->exam, id);
    if (question == NULL) {
        return refuse_question(sheet->exam, id, error);
    }
    g_autofree char *comment = read_comment(sheet, row);
    Override override = {.comment = comment, .line = row->line};
    return read_points(sheet, row, question, &override.points, error) &&
           add_override(overrides, student, question, override, error);
}

static void find_layout(Sheet *sheet, const Csv *csv) {
    const CsvRow *first = g_ptr_array_index(csv->rows, 0);
    sheet->separator = csv->separator;
    sheet->columns = (Columns){0, 1, 2, 3};
    sheet->width = 4;
    if (is_header(first)) {
        sheet->columns = find_columns(first);
        sheet->width = (int)first->cells->len;
        while (*csv_text(first, sheet->width - 1) == '\0') {
            sheet->width--;
        }
    }
}

/* The first line that holds something else than separators or a remark, or 0. */
static int first_written_line(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        const char *start = lines[i] + strspn(lines[i], " \t,;\"");
        if (*start != '\0' && *start != '#' && !g_str_has_prefix(start, "sep=")) {
            return i + 1;
        }
    }
    return 0;
}

/* Returns the line of the first mistake, or 0. */
static int read_sheet(Overrides *overrides, Sheet *sheet, GError **error) {
    g_autoptr(Csv) csv = csv_parse(sheet->text, is_first_row, sheet->exam);
    const CsvRow *first = csv != NULL ? g_ptr_array_index(csv->rows, 0) : NULL;
    const int start = first_written_line(sheet->text);
    if (start > 0 && (first == NULL || (!is_header(first) && first->line > start))) {
        set_error(error, "expected the header student,question,points,comment");
        return start;
    }
    if (csv == NULL) {
        return 0;
    }
    if (csv->open_quote >= first->line) {
        set_error(error, "a quote (\") is opened and not closed");
        return csv->open_quote;
    }
    find_layout(sheet, csv);
    FOR_EACH (const CsvRow, row, csv->rows) {
        if (!read_row(overrides, sheet, row, error)) {
            return row->line;
        }
    }
    return 0;
}

Overrides *overrides_load(const char *path, const Exam *exam, const GPtrArray *student_names,
                          GError **error) {
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    g_autofree char *text = exists ? read_text(path, error) : g_strdup("");
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GPtrArray) keys = LIST_OF(g_free);
    FOR_EACH (const char, name, student_names) {
        g_ptr_array_add(keys, loose_key(name));
    }
    Overrides *overrides = overrides_new();
    Sheet sheet = {.exam = exam, .students = student_names, .student_keys = keys, .text = text};
    g_autoptr(GError) mistake = NULL;
    const int line = read_sheet(overrides, &sheet, &mistake);
    if (mistake != NULL) {
        g_autofree char *shown = printable(mistake->message);
        set_error(error, "%s:%d: %s", path, line, shown);
        overrides_free(overrides);
        return NULL;
    }
    return overrides;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Editors start the names of their lock files with . or ~. */
void note_unread_overrides(const char *folder, const char *path, GPtrArray *notices) {
    g_autoptr(GRegex) likely =
        g_regex_new("^(?![.~]).*over+ide(?:[^.]*|.*\\.(?:[ct]sv|txt|xls.?|f?ods|numbers))$",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *other = join_path(folder, name);
        if (g_regex_match(likely, name, 0, NULL) && is_file(other) && !is_same_file(other, path)) {
            g_autofree char *shown = g_canonicalize_filename(other, NULL);
            add_remark(notices, CAUSE_OVERRIDES_UNREAD, shown, path);
        }
    }
}
