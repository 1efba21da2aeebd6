#include "platforms/sheet.h"

#include "base/error.h"
#include "base/list.h"
#include "base/names.h"
#include "base/text.h"
#include "report/wording.h"

static bool has_title(const Sheet *sheet, int column, const char *pattern) {
    return g_regex_match_simple(pattern, csv_text(sheet->header, column), G_REGEX_CASELESS, 0);
}

static bool is_titled(const Sheet *sheet, int column, const char *title) {
    return is_loosely(csv_text(sheet->header, column), title);
}

/* `columns` is an array of int. The caller frees the text. */
static char *list_titles(const Sheet *sheet, const GArray *columns) {
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < columns->len; i++) {
        g_autofree char *title =
            one_line(csv_text(sheet->header, g_array_index(columns, int, i)), 120);
        g_string_append_printf(list, "\n  %s", title);
    }
    return g_string_free(list, FALSE);
}

/* ---- Moodle ----
 *
 * In every language it writes: the identifier, the name unless marking is blind, a few columns that
 * vary, the grade, its maximum, a few more, the date of the grade, and the feedback. Titles that we
 * know come first, since they hold even if the teacher has moved the columns. */

#define GRADE_TITLES "^ *(grade|note|bewertung|valutazione|cijfer|beoordeling|avaliação|nota) *$"
#define MAXIMUM_WORDS "m[aá]x|maks|massim|best|höchst|hoogst|макс|最大|最高|满分|최고|최대"

static Columns columns_by_title(const CsvRow *row) {
    return (Columns){
        csv_column(row, TEXTS("identifier", "identifiant")),
        csv_column(row, TEXTS("fullname", "nomcomplet")),
        csv_column(row, TEXTS("grade", "note")),
        csv_column(row, TEXTS("maximumgrade", "notemaximale", "notemaximum")),
        csv_column(row,
                   TEXTS("feedbackcomments", "feedbackparcommentaires", "commentairesdefeedback")),
    };
}

/* How many of a column's cells match a pattern. */
guint count_cells(const Csv *csv, int column, const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    guint count = 0;
    FOR_EACH (const CsvRow, row, csv->rows) {
        count += g_regex_match(regex, csv_text(row, column), 0, NULL);
    }
    return count;
}

static guint count_distinct(const Csv *csv, int column) {
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const CsvRow, row, csv->rows) {
        g_hash_table_add(texts, (char *)csv_text(row, column));
    }
    return g_hash_table_size(texts);
}

/* The same number in every row, after a column that is empty or holds lesser numbers. */
static bool is_maximum(const Csv *csv, int column) {
    bool fits = count_distinct(csv, column) == 1;
    FOR_EACH (const CsvRow, row, csv->rows) {
        const char *written = csv_text(row, column - 1);
        double maximum = 0;
        double grade = 0;
        fits &= parse_number(csv_text(row, column), &maximum) && maximum > 0 &&
                (written[strspn(written, " -")] == '\0' ||
                 (parse_number(written, &grade) && grade <= maximum));
    }
    return fits;
}

/* It follows the dates of the submission and of the grade, whose titles end in brackets. */
static int find_feedback(const Sheet *sheet) {
    const Csv *csv = sheet->csv;
    const int last = (int)sheet->header->cells->len - 1;
    int feedback = last > sheet->columns.maximum && count_cells(csv, last, "^$") ? last : -1;
    for (int column = sheet->columns.maximum + 1, dates = 0; column <= last && dates < 2;
         column++) {
        if (g_regex_match_simple("[)）]$", csv_text(sheet->header, column), 0, 0) ||
            count_cells(csv, column, "^-$|^[^<]{0,60}[0-9][:.][0-9]{2}.{0,6}$") == csv->rows->len) {
            feedback = column < last ? column + 1 : -1;
            dates++;
        }
    }
    return feedback;
}

/* Any empty column before a year or a room looks like a grade and its maximum. So the titles must
 * bear that out: "Ocena" before "Maksymalna ocena". For the second, Moodle's next two columns will
 * do as well: whether the grade can be changed, and a date. */
static bool is_plainly_grade(const Sheet *sheet, int column) {
    g_autofree char *grade = loose_key(csv_text(sheet->header, column));
    g_autofree char *maximum = loose_key(csv_text(sheet->header, column + 1));
    const bool is_grade = has_title(sheet, column, GRADE_TITLES) ||
                          (*grade != '\0' && strstr(maximum, grade) != NULL);
    return is_grade && (has_title(sheet, column + 1, MAXIMUM_WORDS) ||
                        (count_cells(sheet->csv, column + 2, "^\\pL") == sheet->csv->rows->len &&
                         has_title(sheet, column + 3, "[)）]$")));
}

static bool refuse_no_maximum(const Sheet *sheet, GError **error) {
    return set_error(error,
                     "%s has no column for the maximum grade, with the same number in every row; "
                     "set the assignment's grade type to points, and download it again",
                     sheet->path);
}

static bool find_grade_by_content(Sheet *sheet, const char *title, GError **error) {
    g_autoptr(GArray) possible = g_array_new(FALSE, FALSE, sizeof(int));
    int found = 0;
    int grade = -1;
    for (int column = 1; column + 1 < (int)sheet->header->cells->len; column++) {
        if (is_maximum(sheet->csv, column + 1)) {
            g_array_append_val(possible, column);
            if (title != NULL ? is_titled(sheet, column, title) : is_plainly_grade(sheet, column)) {
                grade = column;
                found++;
            }
        }
    }
    if (found != 1) {
        g_autofree char *titles = list_titles(sheet, possible);
        return possible->len == 0
                   ? refuse_no_maximum(sheet, error)
                   : set_error(
                         error,
                         "%s: cannot tell the grade and the maximum grade. If there is no "
                         "maximum, set the assignment's grade type to points, and download it "
                         "again. If the grade goes in one of these, name it with --column:%s",
                         sheet->path, titles);
    }
    sheet->columns = (Columns){.identifier = 0, .grade = grade, .maximum = grade + 1};
    /* Under blind marking the status comes second, and it repeats. */
    sheet->columns.name =
        grade > 1 && 2 * count_distinct(sheet->csv, 1) >= sheet->csv->rows->len ? 1 : -1;
    sheet->columns.feedback = find_feedback(sheet);
    return true;
}

static bool check_maxima(const Sheet *sheet, GError **error) {
    FOR_EACH (const CsvRow, row, sheet->csv->rows) {
        if (sheet_maximum(sheet, row) <= 0 || (int)row->cells->len <= sheet->columns.grade) {
            return set_error(error,
                             "%s:%d: the maximum grade is not a number above 0; download the "
                             "worksheet again",
                             sheet->path, row->line);
        }
    }
    return true;
}

static bool has_known_titles(const CsvRow *row) {
    const Columns known = columns_by_title(row);
    return known.identifier >= 0 && known.grade >= 0;
}

static bool find_moodle_grade(Sheet *sheet, const char *title, GError **error) {
    const Columns known = columns_by_title(sheet->header);
    if (!has_known_titles(sheet->header) || (known.maximum < 0 && sheet->csv->rows->len > 0)) {
        return find_grade_by_content(sheet, title, error) && check_maxima(sheet, error);
    }
    if (title != NULL && !is_titled(sheet, known.grade, title)) {
        return set_error(error,
                         "%s is a Moodle worksheet, whose grades go in \"%s\": leave out --column",
                         sheet->path, csv_text(sheet->header, known.grade));
    }
    sheet->columns = known;
    return known.maximum >= 0 ? check_maxima(sheet, error) : refuse_no_maximum(sheet, error);
}

/* ---- Canvas ----
 *
 * It writes the name, "ID", a few columns that vary, one for each assignment, and then totals. An
 * assignment's title ends in its number, in brackets. Above the students are rows without an ID,
 * one of which gives each assignment's maximum. */

#define ASSIGNMENT_NUMBER " *\\(([0-9]+)\\) *$"

static bool is_canvas_header(const CsvRow *row) {
    const int id = csv_column(row, TEXTS("id"));
    return (id == 1 || id == 2) && !has_known_titles(row) &&
           (csv_column(row, TEXTS("section", "sisuserid", "sisloginid")) > id ||
            csv_column(row, TEXTS("student", "etudiant", "eleve")) == 0);
}

static bool is_assignment(const Sheet *sheet, int column) {
    double maximum = 0;
    return has_title(sheet, column, ASSIGNMENT_NUMBER) ||
           (sheet->maxima != NULL && parse_number(csv_text(sheet->maxima, column), &maximum));
}

/* Its label is in the teacher's language. */
static bool gives_maxima(const Sheet *sheet, const CsvRow *row) {
    bool has_number = false;
    for (int column = 0; column < (int)row->cells->len; column++) {
        double maximum = 0;
        has_number |= parse_number(csv_text(row, column), &maximum) &&
                      has_title(sheet, column, ASSIGNMENT_NUMBER);
    }
    return has_number || strcasestr(csv_text(row, 0), "points") != NULL;
}

static void read_canvas_heading(Sheet *sheet) {
    sheet->is_canvas = true;
    sheet->columns.identifier = csv_column(sheet->header, TEXTS("id"));
    for (guint i = sheet->csv->rows->len; i-- > 0;) {
        const CsvRow *row = sheet->csv->rows->pdata[i];
        if (strpbrk(csv_text(row, sheet->columns.identifier), "0123456789") != NULL) {
            sheet->maxima = NULL; /* What lies below a student is a total, or a note. */
            continue;
        }
        g_ptr_array_add(sheet->heading, g_ptr_array_steal_index(sheet->csv->rows, i));
        sheet->maxima = gives_maxima(sheet, row) ? row : sheet->maxima;
    }
}

/* By its whole title, by its name, or by its number. */
static bool names_assignment(const Sheet *sheet, int column, const char *title) {
    g_auto(GStrv) parts =
        g_regex_split_simple(ASSIGNMENT_NUMBER, csv_text(sheet->header, column), 0, 0);
    g_autofree char *key = loose_key(title);
    bool is_named = is_titled(sheet, column, title);
    FOR_EACH_TEXT (part, parts) {
        g_autofree char *own = loose_key(part);
        is_named |= *own != '\0' && g_str_equal(own, key);
    }
    return is_named;
}

/* Canvas would drop the marks without a word. */
static bool takes_points(const Sheet *sheet, GError **error) {
    const int column = sheet->columns.grade;
    if (has_title(sheet, column, "final (grade|score|points)")) {
        return set_error(
            error,
            "%s: Canvas takes \"%s\" for one of its own totals, and does not import it. "
            "Give the assignment a title without \"Final Grade\", \"Final Score\" or "
            "\"Final Points\", and export the gradebook again",
            sheet->path, csv_text(sheet->header, column));
    }
    return count_cells(sheet->csv, column, "(?i)^ *((in)?complete|pass|fail) *$") == 0 ||
           set_error(
               error,
               "%s: \"%s\" is graded as complete or incomplete, so Canvas would not keep a mark. "
               "Have it display its grade as points, and export the gradebook again",
               sheet->path, csv_text(sheet->header, column));
}

static bool find_assignment(Sheet *sheet, const char *title, GError **error) {
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(int));
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(int));
    for (int column = sheet->columns.identifier + 1; column < (int)sheet->header->cells->len;
         column++) {
        if (is_assignment(sheet, column)) {
            g_array_append_val(all, column);
            if (title == NULL || names_assignment(sheet, column, title)) {
                g_array_append_val(named, column);
            }
        }
    }
    if (all->len == 0) {
        return set_error(error,
                         "%s has no column for an assignment: create and publish the assignment in "
                         "Canvas, and export the gradebook again",
                         sheet->path);
    }
    if (named->len != 1) {
        g_autofree char *titles = list_titles(sheet, named->len > 0 ? named : all);
        return set_error(error,
                         "%s has %s assignment%s%s. Name the one to fill in with --column:%s",
                         sheet->path, named->len > 0 ? "more than one" : "no",
                         title != NULL ? " called " : "", or_empty(title), titles);
    }
    sheet->columns.grade = g_array_index(named, int, 0);
    return takes_points(sheet, error) &&
           (sheet_maximum(sheet, NULL) > 0 ||
            set_error(error,
                      "%s gives \"%s\" no Points Possible above 0: set the assignment's points in "
                      "Canvas, and export the gradebook again",
                      sheet->path, csv_text(sheet->header, sheet->columns.grade)));
}

/* ---- Either ---- */

static bool is_known_header(const CsvRow *row, const void *context G_GNUC_UNUSED) {
    return has_known_titles(row) || is_canvas_header(row);
}

static bool could_be_header(const CsvRow *row, const void *context G_GNUC_UNUSED) {
    return row->line <= 4 && row->cells->len >= 3 && *csv_text(row, 2) != '\0' &&
           strpbrk(csv_text(row, 0), "0123456789") == NULL;
}

bool sheet_read(Sheet *sheet, const char *path, const char *text, GError **error) {
    Csv *known = csv_parse(text, is_known_header, NULL);
    Csv *csv = known != NULL ? known : csv_parse(text, could_be_header, NULL);
    *sheet = (Sheet){g_strdup(path), csv, g_ptr_array_new(), .columns = {0, -1, -1, -1, -1}};
    if (csv == NULL) {
        return set_error(error,
                         "%s is not a Moodle grading worksheet or a Canvas gradebook: it does not "
                         "start with the titles of its columns; download it again, as CSV",
                         path);
    }
    if (!csv_check_quotes(csv, path, error)) {
        return false;
    }
    sheet->header = list_add(sheet->heading, g_ptr_array_steal_index(csv->rows, 0));
    if (is_canvas_header(sheet->header)) {
        read_canvas_heading(sheet);
    }
    return known != NULL ||
           (csv->rows->len > 0 && count_cells(csv, 0, "^[^0-9]+[0-9]+ *$") == csv->rows->len) ||
           set_error(error,
                     "%s is not a Moodle grading worksheet, whose first column holds identifiers "
                     "like \"Participant 123\", or a Canvas gradebook, which starts with Student "
                     "and ID; download it again, and leave its columns in order",
                     path);
}

bool sheet_find_grade(Sheet *sheet, const char *title, GError **error) {
    const bool is_found = sheet->is_canvas ? find_assignment(sheet, title, error)
                                           : find_moodle_grade(sheet, title, error);
    sheet->columns.grade = is_found ? sheet->columns.grade : -1;
    return is_found;
}

void sheet_clear(Sheet *sheet) {
    if (sheet->csv != NULL) {
        g_ptr_array_extend(sheet->csv->rows, sheet->heading, NULL, NULL);
    }
    g_clear_pointer(&sheet->heading, g_ptr_array_unref);
    csv_free(sheet->csv);
    g_free(sheet->path);
}

double sheet_maximum(const Sheet *sheet, const CsvRow *row) {
    const CsvRow *source = sheet->is_canvas ? sheet->maxima : row;
    const int column = sheet->is_canvas ? sheet->columns.grade : sheet->columns.maximum;
    double maximum = 0;
    if (source == NULL) {
        return 0;
    }
    /* Canvas writes a thousand as 1,000.00, or as 1.000,00. */
    g_autoptr(GRegex) thousands = g_regex_new("[., ](?=[0-9]{3}[., ])", 0, 0, NULL);
    g_autofree char *number =
        g_regex_replace_literal(thousands, csv_text(source, column), -1, 0, "", 0, NULL);
    return parse_number(number, &maximum) ? maximum : 0;
}

int sheet_personal_columns(const Sheet *sheet) {
    int column = sheet->is_canvas ? sheet->columns.identifier + 1 : sheet->columns.grade;
    while (sheet->is_canvas && column < (int)sheet->header->cells->len &&
           !is_assignment(sheet, column)) {
        column++;
    }
    return column;
}
