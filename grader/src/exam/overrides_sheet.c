#include "exam/overrides_sheet.h"

#include "base/csv.h"
#include "base/encoding.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/names.h"
#include "base/text.h"

#include <sys/stat.h>

#define EVERYONE TEXTS("*", "everyone", "everybody", "all", "tous")

typedef struct {
    int student, question, points, comment, adjust;
} OverrideColumns;

typedef struct {
    const char *path;
    const Exam *exam;
    GPtrArray *notices;
    const GPtrArray *students;
    GArray *student_keys; /* NameKeys */
    const char *text;
    OverrideColumns columns;
    int width; /* The number of columns up to the last that has a title. */
    char separator;
} OverridesSheet;

static OverrideColumns find_columns(const CsvRow *row) {
    return (OverrideColumns){
        csv_column(row, TEXTS("student", "students", "name", "etudiant", "nom")),
        csv_column(row, TEXTS("question", "questions", "questionid")),
        csv_column(row, TEXTS("points", "point", "mark", "grade", "note")),
        csv_column(row, TEXTS("comment", "comments", "commentaire", "commentaires")),
        csv_column(row, TEXTS("adjust", "adjustment", "adjustments", "ajustement", "ajuster")),
    };
}

/* Any other column beside these could hold marks, under a title that we do not know. */
static bool is_only_comments(const CsvRow *row, OverrideColumns columns) {
    int titles = 0;
    for (int i = 0; i < (int)row->cells->len; i++) {
        titles += *csv_text(row, i) != '\0';
    }
    return columns.comment >= 0 && titles == 3;
}

static bool is_header(const CsvRow *row) {
    const OverrideColumns columns = find_columns(row);
    return columns.student >= 0 && columns.question >= 0 &&
           (columns.points >= 0 || columns.adjust >= 0 || is_only_comments(row, columns));
}

static const Question *find_question(const Exam *exam, const char *id) {
    FOR_EACH (const Question, question, exam->questions) {
        if (is_loosely(question->id, id)) {
            return question;
        }
    }
    return NULL;
}

static bool is_one_of(const char *text, const char *const *words) {
    FOR_EACH_TEXT (word, words) {
        if (is_loosely(word, text)) {
            return true;
        }
    }
    return false;
}

/* What may stand under `question` besides a question's id. */
static bool find_matter(const char *name, Decision *decision) {
    static const struct {
        const char *names[4];
        DecisionKind kind;
        Target target;
    } MATTERS[] = {
        {{"total"}, DECIDE_POINTS, ON_TOTAL},
        {{"penalty", "style_penalty", "style penalty"}, DECIDE_POINTS, ON_PENALTY},
        {{"late_penalty", "late penalty", "late"}, DECIDE_POINTS, ON_LATENESS},
        {{"extension"}, DECIDE_EXTENSION, ON_QUESTION},
        {{"deadline"}, DECIDE_DEADLINE, ON_QUESTION},
        {{"late_per_day", "late per day"}, DECIDE_LATE_COST, ON_QUESTION},
        {{"grace_minutes", "grace minutes", "grace"}, DECIDE_GRACE, ON_QUESTION},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(MATTERS); i++) {
        if (is_one_of(name, MATTERS[i].names)) {
            decision->kind = MATTERS[i].kind;
            decision->target = MATTERS[i].target;
            return true;
        }
    }
    return false;
}

/* The header may be left out, if the columns are in the usual order. */
static bool is_first_row(const CsvRow *row, const void *exam) {
    return is_header(row) || find_question(exam, csv_text(row, 1)) != NULL ||
           (row->line == 1 && *csv_text(row, 2) != '\0' &&
            find_matter(csv_text(row, 1), &(Decision){0}));
}

static const char *find_student(const OverridesSheet *sheet, const char *name, GError **error) {
    g_auto(NameKeys) wanted = name_keys(name);
    NameMatch best = SAME_WORDS;
    g_autofree char *trimmed = g_strstrip(g_strdup(name));
    const char *found = NULL;
    const char *other = NULL;
    FOR_EACH (const char, student, sheet->students) {
        if (g_str_equal(student, name) || g_str_equal(student, trimmed)) {
            return student;
        }
        const NameMatch match =
            match_names(&g_array_index(sheet->student_keys, NameKeys, student_index), &wanted);
        if (match >= best) {
            other = match == best ? found : NULL;
            best = match;
            found = student;
        }
    }
    if (found == NULL) {
        set_error(error,
                  "no student \"%s\" took %s; copy the name from grades.csv, or for a whole group "
                  "from its column group. If the row is for an earlier class, remove it",
                  trimmed, sheet->exam->name);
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
    return set_error(
        error,
        "%s has no question \"%s\"; it has %s, and a row may also be on "
        "total, penalty, late_penalty, extension, deadline, late_per_day or grace_minutes",
        exam->name, id, ids->str);
}

static bool is_bare_integer(const OverridesSheet *sheet, const CsvRow *row, int column,
                            const char *signs) {
    if ((guint)column >= row->cells->len) {
        return false;
    }
    const CsvCell *cell = &g_array_index(row->cells, CsvCell, column);
    const char *raw = sheet->text + cell->start;
    const gsize start = strspn(raw, signs);
    return g_ascii_isdigit(raw[start]) &&
           start + strspn(raw + start, " 0123456789") >= cell->end - cell->start;
}

/* Between commas, 1,5 reads as 1 point with the comment 5. */
static bool has_split_decimal(const OverridesSheet *sheet, const CsvRow *row, int column) {
    const int next = column + 1;
    const bool is_out_of_place = next == sheet->columns.comment || next >= sheet->width ||
                                 (int)row->cells->len > sheet->width;
    return sheet->separator == ',' && is_out_of_place &&
           is_bare_integer(sheet, row, column, " +-") && is_bare_integer(sheet, row, next, " ");
}

/* A spreadsheet may guard a sign with ', and a word processor lengthens a minus. */
static bool parse_signed(const char *text, double *number) {
    g_autoptr(GString) plain = g_string_new(text + (*text == '\''));
    g_string_replace(plain, "−", "-", 1);
    g_string_replace(plain, "–", "-", 1);
    g_string_replace(plain, "+ ", "+", 1);
    g_string_replace(plain, "- ", "-", 1);
    const bool is_number = parse_number(plain->str, number);
    *number = round_points(*number);
    return is_number;
}

static const char *figure_in(const CsvRow *row, int column) {
    return csv_text(row, column) + strspn(csv_text(row, column), " \t");
}

static bool read_amount(const OverridesSheet *sheet, const CsvRow *row, int column,
                        Decision *decision, GError **error) {
    const char *text = figure_in(row, column);
    const char *next = figure_in(row, column + 1);
    const Question *question =
        decision->question != NULL ? exam_question(sheet->exam, decision->question) : NULL;
    const double most = round_points(question != NULL ? question->points : sheet->exam->out_of);
    const double least = decision->kind == DECIDE_ADJUST ? -most : 0;
    if (has_split_decimal(sheet, row, column)) {
        return set_error(error, "%s,%s may be one number or two cells; write %s.%s, or %s.0,%s",
                         text, next, text, next, text, next);
    }
    if (decision->kind == DECIDE_GRACE) {
        return parse_quantity(text, MINUTE_UNITS, &decision->amount) ||
               set_error(error, "the grace must be a number of minutes, not \"%s\"", text);
    }
    if (decision->kind == DECIDE_LATE_COST ? !parse_points(text, most, &decision->amount)
                                           : !parse_signed(text, &decision->amount)) {
        return set_error(error, "the %s must be a number from %s to %s, not \"%s\"",
                         decision->kind == DECIDE_ADJUST ? "adjustment" : "points",
                         format_points(least).text, format_points(most).text, text);
    }
    if (decision->kind == DECIDE_POINTS && text[*text == '\''] == '+') {
        add_message(sheet->notices, MSG_SIGNED_POINTS, sheet->path, DIGITS(row->line), text,
                    format_points(decision->amount).text);
    }
    return (decision->amount >= least && decision->amount <= most) ||
           set_error(error, "%s points is out of range: %s is %s from %s to %s%s", text,
                     question != NULL ? question->id : csv_text(row, sheet->columns.question),
                     decision->kind == DECIDE_ADJUST ? "adjusted by" : "marked",
                     format_points(least).text, format_points(most).text,
                     decision->kind == DECIDE_POINTS && decision->amount < 0
                         ? "; to take points off, use a column named adjust"
                         : "");
}

/* An extension is a number of days, or a date. Their comments are the teacher's own notes. */
static bool read_date(const OverridesSheet *sheet, const CsvRow *row, int column,
                      Decision *decision, GError **error) {
    const bool is_days = decision->kind == DECIDE_EXTENSION &&
                         parse_quantity(figure_in(row, column), DAY_UNITS, &decision->amount);
    decision->amount = is_days ? decision->amount : 0;
    decision->text = is_days ? NULL : (char *)figure_in(row, column);
    return has_split_decimal(sheet, row, column)
               ? set_error(error, "write a part of a day with a point, as in 1.5")
               : is_number_of_days(decision->amount, error);
}

/* A comment beside a number under a title that we do not know was hardly meant to stand alone. */
static bool stands_alone(const OverridesSheet *sheet, const CsvRow *row, GError **error) {
    const OverrideColumns *known = &sheet->columns;
    for (int i = 0; i < sheet->width; i++) {
        if (i != known->student && i != known->question && i != known->comment &&
            parse_signed(figure_in(row, i), &(double){0})) {
            return set_error(error, "%s is in neither the column points nor the column adjust",
                             figure_in(row, i));
        }
    }
    return true;
}

/* What a row decides, once it is known on what. */
static bool read_value(const OverridesSheet *sheet, const CsvRow *row, Decision *decision,
                       GError **error) {
    const char *points = figure_in(row, sheet->columns.points);
    const char *adjust = figure_in(row, sheet->columns.adjust);
    const int column = *adjust != '\0' ? sheet->columns.adjust : sheet->columns.points;
    if (*points != '\0' && *adjust != '\0') {
        return set_error(error,
                         "the row has both points (%s) and adjust (%s); keep one, and write "
                         "decimals with a point",
                         points, adjust);
    }
    if (text_is_decided(decision)) {
        return read_date(sheet, row, column, decision, error);
    }
    if (decision->kind == DECIDE_POINTS && *figure_in(row, column) == '\0' &&
        decision->text != NULL) {
        decision->kind = DECIDE_COMMENT;
        decision->target = ON_QUESTION;
        return stands_alone(sheet, row, error);
    }
    if (is_one_of(figure_in(row, column), TEXTS("cancel", "cancelled", "canceled", "annuler"))) {
        decision->kind = DECIDE_CANCEL;
        return (decision->student == NULL && decision->question != NULL) ||
               set_error(
                   error,
                   "only a question can be cancelled, and for everyone: write * as the student");
    }
    decision->kind =
        decision->kind == DECIDE_POINTS && *adjust != '\0' ? DECIDE_ADJUST : decision->kind;
    return read_amount(sheet, row, column, decision, error);
}

/* A comment in the last column may have been typed with separators and no quotes. */
static char *read_comment(const OverridesSheet *sheet, const CsvRow *row) {
    const int column = sheet->columns.comment;
    GString *comment = g_string_new(csv_text(row, column));
    for (int i = column + 1; column + 1 == sheet->width && i < (int)row->cells->len; i++) {
        if (*csv_text(row, i) != '\0') {
            g_string_append_printf(comment, "%c%s", sheet->separator, csv_text(row, i));
        }
    }
    return g_strstrip(g_string_free(comment, FALSE));
}

static const char *or_dash(const char *text) {
    return text != NULL ? text : "-";
}

static bool add_row(Change *rows, Decision row, const char *matter, GError **error) {
    g_autofree char *id = short_digest(TEXTS(DIGITS(row.kind), DIGITS(row.target),
                                             or_dash(row.student), or_dash(row.question),
                                             format_points(row.amount).text, or_dash(row.text)));
    row.id = id;
    row.marker = (char *)OVERRIDES_FILE;
    row.comment = row.kind == DECIDE_COMMENT ? id : NULL;
    FOR_EACH (const Decision, known, rows->decisions) {
        if (same_matter(known, &row)) {
            return g_str_equal(known->id, id) ||
                   set_error(error,
                             "%s of \"%s\" is set differently on line %d; keep one of the two",
                             row.question != NULL ? row.question : matter,
                             row.student != NULL ? row.student : "everyone", known->row);
        }
    }
    return decision_is_whole(&row, error) && list_add(rows->decisions, decision_copy(&row));
}

static bool read_row(Change *rows, const OverridesSheet *sheet, const CsvRow *row, GError **error) {
    const char *name = csv_text(row, sheet->columns.student);
    const char *student = find_student(sheet, name, NULL);
    if ((*csv_text(row, 0) == '#' && student == NULL) || is_header(row)) {
        return true;
    }
    if (student == NULL && !is_one_of(name, EVERYONE)) {
        return find_student(sheet, name, error) != NULL;
    }
    const char *matter = csv_text(row, sheet->columns.question);
    const Question *question = find_question(sheet->exam, matter);
    g_autofree char *comment = read_comment(sheet, row);
    Decision decision = {DECIDE_POINTS,
                         ON_QUESTION,
                         (char *)student,
                         question != NULL ? question->id : NULL,
                         .text = *comment != '\0' ? comment : NULL,
                         .row = row->line};
    if (question == NULL && !find_matter(matter, &decision)) {
        return refuse_question(sheet->exam, matter, error);
    }
    return read_value(sheet, row, &decision, error) && add_row(rows, decision, matter, error);
}

static void find_layout(OverridesSheet *sheet, const Csv *csv) {
    const CsvRow *first = g_ptr_array_index(csv->rows, 0);
    sheet->separator = csv->separator;
    sheet->columns = (OverrideColumns){0, 1, 2, 3, -1};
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

/* Returns the line of the first mistake, unless the error names it. */
static int read_sheet(Change *rows, OverridesSheet *sheet, GError **error) {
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
    if (!csv_check_quotes(csv, sheet->path, error)) {
        return 0;
    }
    find_layout(sheet, csv);
    FOR_EACH (const CsvRow, row, csv->rows) {
        if (!read_row(rows, sheet, row, error)) {
            return row->line;
        }
    }
    return 0;
}

Change *overrides_load(const char *path, const Exam *exam, const GPtrArray *student_names,
                       GPtrArray *notices, GError **error) {
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK);
    g_autofree char *text = exists ? read_text(path, error) : g_strdup("");
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(NameKeys));
    g_array_set_clear_func(keys, (GDestroyNotify)name_keys_clear);
    FOR_EACH (const char, name, student_names) {
        const NameKeys own = name_keys(name);
        g_array_append_val(keys, own);
    }
    g_autoptr(Change) rows = change_new();
    OverridesSheet sheet = {path, exam, notices, student_names, keys, .text = text};
    g_autoptr(GError) mistake = NULL;
    const int line = read_sheet(rows, &sheet, &mistake);
    if (mistake != NULL) {
        g_autofree char *shown = printable(mistake->message);
        set_error(error, "%s", shown);
        if (line > 0) {
            g_prefix_error(error, "%s:%d: ", path, line);
        }
        return NULL;
    }
    rows->id = short_digest(TEXTS(text));
    rows->exam = g_strdup(exam->name);
    rows->marker = g_strdup(OVERRIDES_FILE);
    return g_steal_pointer(&rows);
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
            add_message(notices, MSG_OVERRIDES_UNREAD, shown, path);
        }
    }
}
