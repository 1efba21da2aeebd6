/* The filled copy is the teacher's file with two cells of a row replaced, so every other byte stays
 * as Moodle wrote it. */
#include "export/worksheet.h"

#include "base/csv.h"
#include "base/error.h"
#include "base/files.h"
#include "base/list.h"
#include "base/text.h"
#include "export/pairing.h"
#include "report/template.h"
#include "report/wording.h"

typedef struct {
    int identifier, name, grade, maximum, feedback; /* `name` and `feedback` may be -1. */
} Columns;

struct Worksheet {
    char *text;
    bool is_utf8;
    Csv *csv;
    Columns columns;
    char *results_folder;
    Template *comment;
    json_t *exams;   /* The names of the exams that were met. */
    json_t *entries; /* As pairing.h has them; those with a mark also hold share and comment. */
};

static const char FILLED_NAME[] = "worksheet.csv";

static Columns find_columns(const CsvRow *row) {
    return (Columns){
        csv_column(row, TEXTS("Identifier", "Identifiant")),
        csv_column(row, TEXTS("Full name", "Nom complet")),
        csv_column(row, TEXTS("Grade", "Note")),
        csv_column(row, TEXTS("Maximum grade", "Note maximale", "Note maximum")),
        csv_column(row, TEXTS("Feedback comments", "Feedback par commentaires",
                              "Commentaires de feedback")),
    };
}

static bool is_header(const CsvRow *row, const void *context G_GNUC_UNUSED) {
    const Columns columns = find_columns(row);
    return columns.identifier >= 0 && columns.grade >= 0;
}

static const CsvRow *row_at(const Worksheet *worksheet, guint index) {
    return g_ptr_array_index(worksheet->csv->rows, index);
}

static bool check_rows(const Worksheet *worksheet, const char *path, GError **error) {
    const Columns *columns = &worksheet->columns;
    if (worksheet->csv->open_quote > 0) {
        return set_error(error, "%s:%d: a quote (\") is opened and not closed; download it again",
                         path, worksheet->csv->open_quote);
    }
    if (columns->maximum < 0) {
        return set_error(error,
                         "%s has no column \"Maximum grade\" or \"Note maximale\"; set the "
                         "assignment's grade type to points, and download it again",
                         path);
    }
    for (guint i = 1; i < worksheet->csv->rows->len; i++) {
        const CsvRow *row = row_at(worksheet, i);
        double maximum = 0;
        if (!parse_number(csv_text(row, columns->maximum), &maximum) || maximum <= 0 ||
            (int)row->cells->len <= columns->grade) {
            return set_error(error,
                             "%s:%d: the maximum grade is not a number above 0; download the "
                             "worksheet again",
                             path, row->line);
        }
    }
    return true;
}

/* The file's own bytes, unless it was saved again as UTF-16. */
static char *read_bytes(const char *path, GError **error) {
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &bytes, &size, NULL) && strlen(bytes) == size) {
        return g_steal_pointer(&bytes);
    }
    g_autofree char *text = read_text(path, error);
    return text != NULL ? g_strconcat("\xEF\xBB\xBF", text, NULL) : NULL;
}

static bool is_filled_copy(const char *path, const char *results_folder) {
    g_autofree char *resolved = realpath(path, NULL);
    g_autofree char *name = g_path_get_basename(resolved != NULL ? resolved : path);
    g_autofree char *above = join_path(resolved != NULL ? resolved : path, "..", "..");
    g_autofree char *grandparent = g_canonicalize_filename(above, NULL);
    return g_str_equal(name, FILLED_NAME) && is_inside(path, results_folder) &&
           is_inside(results_folder, grandparent);
}

static bool read_worksheet(Worksheet *worksheet, const char *path, GError **error) {
    worksheet->text = read_bytes(path, error);
    if (worksheet->text == NULL) {
        return false;
    }
    if (is_filled_copy(path, worksheet->results_folder)) {
        return set_error(error, "%s is where the filled worksheet goes; give yours another name",
                         path);
    }
    worksheet->csv = csv_parse(worksheet->text, is_header, NULL);
    if (worksheet->csv == NULL) {
        return set_error(error,
                         "%s is not a Moodle grading worksheet: it has no columns "
                         "\"Identifier\" and \"Grade\", or \"Identifiant\" and \"Note\"; use "
                         "\"Download grading worksheet\", in English or French",
                         path);
    }
    worksheet->is_utf8 = g_utf8_validate(worksheet->text, -1, NULL);
    worksheet->columns = find_columns(row_at(worksheet, 0));
    return check_rows(worksheet, path, error);
}

Worksheet *worksheet_load(const char *path, const char *results_folder, GError **error) {
    Worksheet *worksheet = g_new0(Worksheet, 1);
    worksheet->results_folder = g_strdup(results_folder);
    worksheet->exams = json_array();
    worksheet->entries = json_array();
    worksheet->comment = template_load("comment.html", error);
    if (worksheet->comment == NULL || !read_worksheet(worksheet, path, error)) {
        worksheet_free(worksheet);
        return NULL;
    }
    return worksheet;
}

void worksheet_free(Worksheet *worksheet) {
    if (worksheet != NULL) {
        g_free(worksheet->text);
        csv_free(worksheet->csv);
        g_free(worksheet->results_folder);
        template_free(worksheet->comment);
        json_decref(worksheet->exams);
        json_decref(worksheet->entries);
        g_free(worksheet);
    }
}

/* HTML on one line. In a sheet that is not in UTF-8, it keeps to ASCII. */
static char *comment_cell(const Worksheet *worksheet, const json_t *result) {
    json_auto_t *view = json_pack("{sf sf so}", "total", get_number(result, "total"), "out_of",
                                  get_number(result, "out_of"), "remarks", total_remarks(result));
    FOR_EACH_JSON (question, json_object_get(result, "questions")) {
        json_t *line = json_copy(question);
        set_text(line, "label", earned_everything(question) ? "" : state_label(question));
        json_array_append_new(ensure_list(view, "questions"), line);
    }
    g_autoptr(GString) html = template_render(worksheet->comment, view);
    GString *cell = g_string_new(NULL);
    for (const char *cursor = html->str; *cursor != '\0'; cursor = g_utf8_next_char(cursor)) {
        const gunichar character = g_utf8_get_char(cursor);
        if (character > 0x7F && !worksheet->is_utf8) {
            g_string_append_printf(cell, "&#%u;", character);
        } else {
            g_string_append_unichar(cell, character == '\n' ? ' ' : character);
        }
    }
    return g_strstrip(g_string_free(cell, FALSE));
}

void worksheet_add(Worksheet *worksheet, const json_t *result) {
    json_t *entry = person_new(get_text(result, "student"), get_text(result, "participant"));
    if (!text_is(result, "status", "error") && get_number(result, "out_of") > 0) {
        g_autofree char *comment = comment_cell(worksheet, result);
        set_text(entry, "comment", comment);
        set_number(entry, "share", get_number(result, "total") / get_number(result, "out_of"));
    }
    json_array_append_new(worksheet->entries, entry);
    add_sentence(worksheet->exams, "%s", get_text(result, "exam"));
}

/* Moodle reads a grade in the teacher's language, and silently drops one above the maximum. */
static PointsText grade_cell(const Worksheet *worksheet, const CsvRow *row, double share) {
    const char *written = csv_text(row, worksheet->columns.maximum);
    const bool is_french = csv_column(row_at(worksheet, 0), TEXTS("Identifiant")) >= 0;
    const bool has_comma =
        strpbrk(written, ".,") != NULL ? strchr(written, ',') != NULL : is_french;
    double maximum = 0;
    parse_number(written, &maximum);
    const double grade = round_points(CLAMP(share, 0, 1) * maximum);
    PointsText text = format_points(grade > maximum ? grade - 0.001 : grade);
    g_strdelimit(text.text, ".", has_comma ? ',' : '.');
    return text;
}

/* Copies the sheet from `*copied` to the end of this row, with the entry's grade and comment. */
static void fill_row(const Worksheet *worksheet, const CsvRow *row, const json_t *entry,
                     GString *out, gsize *copied) {
    const Columns *columns = &worksheet->columns;
    const PointsText grade = grade_cell(worksheet, row, get_number(entry, "share"));
    for (int column = 0; column <= MAX(columns->grade, columns->feedback); column++) {
        const bool is_filled = column == columns->grade || column == columns->feedback;
        if (column < (int)row->cells->len) {
            const CsvCell *cell = &g_array_index(row->cells, CsvCell, column);
            g_string_append_len(out, worksheet->text + *copied,
                                (gssize)((is_filled ? cell->start : cell->end) - *copied));
            *copied = cell->end;
        } else {
            g_string_append_c(out, worksheet->csv->separator);
        }
        if (is_filled) {
            csv_append(out, column == columns->grade ? grade.text : get_text(entry, "comment"),
                       worksheet->csv->separator);
        }
    }
}

static json_t *list_participants(const Worksheet *worksheet) {
    json_t *participants = json_array();
    for (guint i = 1; i < worksheet->csv->rows->len; i++) {
        const CsvRow *row = row_at(worksheet, i);
        const char *identifier = csv_text(row, worksheet->columns.identifier);
        json_array_append_new(participants,
                              person_new(csv_text(row, worksheet->columns.name),
                                         identifier + strcspn(identifier, "0123456789")));
    }
    return participants;
}

static void list_people(GString *summary, const char *heading, const json_t *people) {
    if (json_array_size(people) > 0) {
        g_string_append_printf(summary, "  %s (%zu):\n", heading, json_array_size(people));
    }
    FOR_EACH_JSON (person, people) {
        g_autofree char *label = person_label(person);
        g_string_append_printf(summary, "    %s\n", label);
    }
}

static void list_unfilled(const Worksheet *worksheet, const json_t *participants,
                          GString *summary) {
    json_auto_t *absent = json_array();
    json_auto_t *unmarked = json_array();
    json_auto_t *unknown = json_array();
    json_auto_t *ambiguous = json_array();
    FOR_EACH_JSON (participant, participants) {
        if (json_object_get(participant, "match") == NULL && !get_flag(participant, "ambiguous")) {
            json_array_append(absent, participant);
        }
    }
    FOR_EACH_JSON (entry, worksheet->entries) {
        if (!get_flag(entry, "matched")) {
            json_array_append(get_flag(entry, "ambiguous") ? ambiguous : unknown, entry);
        } else if (json_object_get(entry, "share") == NULL) {
            json_array_append(unmarked, entry);
        }
    }
    list_people(summary, "On the worksheet, with no submission", absent);
    list_people(summary, "Handed in, but not on the worksheet", unknown);
    list_people(summary, "Not filled in, as the name or number fits several people", ambiguous);
    list_people(summary, "Not filled in, as there is no mark", unmarked);
}

bool worksheet_finish(Worksheet *worksheet, GString *summary, GError **error) {
    json_auto_t *participants = list_participants(worksheet);
    pair_people(participants, worksheet->entries);
    g_autoptr(GString) out = g_string_new(NULL);
    gsize copied = 0;
    int filled = 0;
    FOR_EACH_JSON (participant, participants) {
        const json_t *entry = json_object_get(participant, "match");
        if (json_object_get(entry, "share") != NULL) {
            fill_row(worksheet, row_at(worksheet, participant_index + 1), entry, out, &copied);
            filled++;
        }
    }
    g_string_append(out, worksheet->text + copied);
    g_autofree char *exam =
        join_texts(json_array_size(worksheet->exams) == 1 ? worksheet->exams : NULL, "");
    g_autofree char *path = join_path(worksheet->results_folder, exam, FILLED_NAME);
    if (!write_file(path, out->str, (gssize)out->len, error)) {
        return false;
    }
    g_string_append_printf(summary, "Worksheet for Moodle, %d of %zu grades filled in: %s\n",
                           filled, json_array_size(participants), path);
    list_unfilled(worksheet, participants, summary);
    return true;
}
