/* The filled copy is the teacher's text with two cells of a row replaced. */
#include "export/worksheet.h"

#include "base/csv.h"
#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "export/pairing.h"
#include "page/wording.h"

#define DIGITS_0_TO_9 "0123456789"

typedef struct {
    int identifier, name, grade, maximum, feedback; /* `name` and `feedback` may be -1. */
} Columns;

struct Worksheet {
    char *text;
    Csv *csv;
    CsvRow *header; /* It is taken out of the rows, which are then the participants'. */
    Columns columns;
    Template *comment;
    GPtrArray *entries; /* Person */
};

/* ---- Telling the columns apart ----
 *
 * In every language Moodle writes: the identifier, the name unless marking is blind, a few columns
 * that vary, the grade, its maximum, a few more, the date of the grade, and the feedback. Titles
 * that we know come first, since they hold even if the teacher has moved the columns. */

static Columns columns_by_title(const CsvRow *row) {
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
    const Columns known = columns_by_title(row);
    return (known.identifier >= 0 && known.grade >= 0) ||
           (row->line <= 2 && row->cells->len >= 3 && *csv_text(row, 2) != '\0' &&
            strpbrk(csv_text(row, 0), DIGITS_0_TO_9) == NULL);
}

/* How many of a column's cells match a pattern. */
static guint count_cells(const Csv *csv, int column, const char *pattern) {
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
static int find_feedback(const Worksheet *worksheet) {
    const Csv *csv = worksheet->csv;
    const int last = (int)worksheet->header->cells->len - 1;
    int feedback = last > worksheet->columns.maximum && count_cells(csv, last, "^$") ? last : -1;
    for (int column = worksheet->columns.maximum + 1, dates = 0; column <= last && dates < 2;
         column++) {
        if (g_regex_match_simple("[)）]$", csv_text(worksheet->header, column), 0, 0) ||
            count_cells(csv, column, "^-$|^[^<]{0,60}[0-9][:.][0-9]{2}.{0,6}$") == csv->rows->len) {
            feedback = column < last ? column + 1 : -1;
            dates++;
        }
    }
    return feedback;
}

/* The first column from this one on that could be the maximum, or -1. */
static int find_maximum(const Worksheet *worksheet, int column, const char *form) {
    for (; column < (int)worksheet->header->cells->len; column++) {
        if (is_maximum(worksheet->csv, column) && count_cells(worksheet->csv, column, form) > 0) {
            return column;
        }
    }
    return -1;
}

static bool find_by_content(Worksheet *worksheet, const char *path, GError **error) {
    const Csv *csv = worksheet->csv;
    if (csv->rows->len == 0 || count_cells(csv, 0, "^[^0-9]+[0-9]+$") < csv->rows->len) {
        return set_error(error,
                         "%s is not a Moodle grading worksheet: its first column does not hold "
                         "identifiers like \"Participant 123\"; download it again, and leave its "
                         "columns in order",
                         path);
    }
    Columns *columns = &worksheet->columns;
    /* Moodle writes it with decimals, which a year or a room lacks. */
    const char *form = find_maximum(worksheet, 2, "[.,]") >= 0 ? "[.,]" : "";
    const int maximum = find_maximum(worksheet, 2, form);
    const int other = maximum >= 0 ? find_maximum(worksheet, maximum + 1, form) : -1;
    if (other >= 0) {
        return set_error(error,
                         "%s: the maximum grade could be \"%s\" or \"%s\"; remove the column that "
                         "is neither the grade nor its maximum, or download it in English",
                         path, csv_text(worksheet->header, maximum),
                         csv_text(worksheet->header, other));
    }
    *columns = (Columns){.identifier = 0, .grade = maximum - 1, .maximum = maximum};
    /* Under blind marking the status comes second, and it repeats. */
    columns->name = columns->grade > 1 && 2 * count_distinct(csv, 1) >= csv->rows->len ? 1 : -1;
    columns->feedback = find_feedback(worksheet);
    return true;
}

static bool check_rows(const Worksheet *worksheet, const char *path, GError **error) {
    const Columns *columns = &worksheet->columns;
    if (columns->maximum < 0) {
        return set_error(error,
                         "%s has no column for the maximum grade, with the same number in every "
                         "row; set the assignment's grade type to points, and download it again",
                         path);
    }
    FOR_EACH (const CsvRow, row, worksheet->csv->rows) {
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

static bool read_sheet(Worksheet *worksheet, const char *path, GError **error) {
    worksheet->csv = csv_parse(worksheet->text, is_header, NULL);
    if (worksheet->csv == NULL) {
        return set_error(error,
                         "%s is not a Moodle grading worksheet: it does not start with the titles "
                         "of its columns; use \"Download grading worksheet\"",
                         path);
    }
    if (worksheet->csv->open_quote > 0) {
        return set_error(error, "%s:%d: a quote (\") is opened and not closed; download it again",
                         path, worksheet->csv->open_quote);
    }
    worksheet->header = g_ptr_array_steal_index(worksheet->csv->rows, 0);
    const Columns known = worksheet->columns = columns_by_title(worksheet->header);
    if (known.identifier < 0 || known.grade < 0 ||
        (known.maximum < 0 && worksheet->csv->rows->len > 0)) {
        return find_by_content(worksheet, path, error) && check_rows(worksheet, path, error);
    }
    return check_rows(worksheet, path, error);
}

Worksheet *worksheet_load(const char *path, GError **error) {
    g_autoptr(Worksheet) worksheet = g_new0(Worksheet, 1);
    worksheet->entries = LIST_OF(person_free);
    worksheet->comment = template_load("comment.html", error);
    worksheet->text = worksheet->comment != NULL ? read_untidied(path, error) : NULL;
    return worksheet->text != NULL && read_sheet(worksheet, path, error)
               ? g_steal_pointer(&worksheet)
               : NULL;
}

void worksheet_free(Worksheet *worksheet) {
    if (worksheet->header != NULL) {
        g_ptr_array_add(worksheet->csv->rows, worksheet->header);
    }
    g_free(worksheet->text);
    csv_free(worksheet->csv);
    template_free(worksheet->comment);
    g_ptr_array_unref(worksheet->entries);
    g_free(worksheet);
}

/* ---- Filling it in ---- */

/* HTML on one line. */
static char *comment_cell(const Worksheet *worksheet, const Result *result) {
    g_autoptr(Content) content = content_set(content_new(), {"total", .number = result->total},
                                             {"out_of", .number = result->out_of});
    g_autoptr(GPtrArray) remarks = total_remarks(result);
    content_add_remarks(content, "remarks", remarks);
    FOR_EACH (const Mark, mark, result->marks) {
        content_set_mark(content_add(content, "questions",
                                     {"is_short", .number = !earned_everything(mark)},
                                     {"comment", .text = mark->override_comment}),
                         mark);
    }
    char *html = g_string_free(template_render(worksheet->comment, content), FALSE);
    return g_strstrip(g_strdelimit(html, "\n", ' '));
}

void worksheet_add(Worksheet *worksheet, const Result *result) {
    /* Moodle's own name for the entry: ours may have a suffix, to tell namesakes apart. */
    const char *name = result->platform_prefix ? result->platform_prefix : result->student;
    g_auto(GStrv) parts = g_regex_split_simple("(?<=.)(?:_[0-9]*)?_assignsubmission_", name, 0, 0);
    Person *entry =
        list_add(worksheet->entries,
                 person_new(result->student, or_empty(result->participant), or_empty(parts[0])));
    if (result->status != STATUS_ERROR && result->out_of > 0) {
        entry->comment = comment_cell(worksheet, result);
        entry->share = CLAMP(result->total / result->out_of, 0, 1);
    }
}

/* The column so titled, or else the one in which the most entries are named; or -1. Of two, it is
 * the nearer to the grade: groups 1, 2 and 3 may look like the students' own numbers. */
static int find_group(const Worksheet *worksheet) {
    int group = csv_column(worksheet->header, TEXTS("Group", "Groupe"));
    guint most = group >= 0 ? G_MAXUINT : 0;
    for (int column = worksheet->columns.grade; column-- > 0;) {
        g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        FOR_EACH (const CsvRow, row, worksheet->csv->rows) {
            g_hash_table_add(keys, folder_key(csv_text(row, column)));
        }
        guint named = 0;
        FOR_EACH (const Person, entry, worksheet->entries) {
            named += g_hash_table_contains(keys, entry->alias);
        }
        if (named > most && column != worksheet->columns.name) {
            group = column;
            most = named;
        }
    }
    return group;
}

static GPtrArray *list_participants(const Worksheet *worksheet) {
    const int group = find_group(worksheet);
    GPtrArray *participants = LIST_OF(person_free);
    FOR_EACH (const CsvRow, row, worksheet->csv->rows) {
        const char *identifier = csv_text(row, worksheet->columns.identifier);
        g_autofree char *alias = g_strndup(identifier, strcspn(identifier, DIGITS_0_TO_9));
        Person *person = list_add(participants, person_new(csv_text(row, worksheet->columns.name),
                                                           identifier + strlen(alias), alias));
        person->group = g_strdup(csv_text(row, group));
        person->group_key = folder_key(person->group);
    }
    return participants;
}

/* Moodle reads a grade in the teacher's language. Where the sheet shows no decimal mark, a point
 * will do, since Moodle takes it in any. */
static char decimal_mark(const Worksheet *worksheet) {
    const Columns *columns = &worksheet->columns;
    const bool has_comma = count_cells(worksheet->csv, columns->maximum, ",") > 0 ||
                           count_cells(worksheet->csv, columns->grade, ",") > 0;
    const bool is_french = csv_column(worksheet->header, TEXTS("Identifiant")) >= 0;
    return count_cells(worksheet->csv, columns->maximum, "\\.") == 0 && (has_comma || is_french)
               ? ','
               : '.';
}

/* Copies the sheet from `*copied` to the end of this row, with the entry's grade and comment. */
static void fill_row(const Worksheet *worksheet, const CsvRow *row, const Person *entry,
                     char decimal, GString *out, gsize *copied) {
    const Columns *columns = &worksheet->columns;
    double maximum = 0;
    parse_number(csv_text(row, columns->maximum), &maximum);
    /* Moodle silently drops a grade above the maximum. */
    const double points = round_points(entry->share * maximum);
    PointsText grade = format_points(points > maximum ? points - 0.001 : points);
    g_strdelimit(grade.text, ".", decimal);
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
            csv_append(out, column == columns->grade ? grade.text : entry->comment,
                       worksheet->csv->separator);
        }
    }
}

typedef enum { ABSENT, UNKNOWN, AMBIGUOUS, DISPUTED, UNMARKED, RENAMED, NO_GAP } Gap;

static Gap gap_of(const Person *person, bool is_entry) {
    if (person->match != NULL && is_entry) {
        return person->comment == NULL ? UNMARKED : person->is_renamed ? RENAMED : NO_GAP;
    }
    if (person->match != NULL) {
        return NO_GAP;
    }
    if (person->is_ambiguous) {
        return is_entry ? AMBIGUOUS : NO_GAP;
    }
    return !is_entry ? ABSENT : person->has_listed_number ? DISPUTED : UNKNOWN;
}

static void list_gap(const GPtrArray *people, Gap gap, GString *summary) {
    static const char *const headings[] = {
        [ABSENT] = "On the worksheet, with no submission",
        [UNKNOWN] = "Handed in, but not on the worksheet",
        [AMBIGUOUS] = "Not filled in, as the name or number fits several people",
        [DISPUTED] =
            "Not filled in, as the number is someone else's, or a group's that the sheet lacks",
        [UNMARKED] = "Not filled in, as there is no mark",
        [RENAMED] = "Filled in by number, although the worksheet has another name",
    };
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    FOR_EACH (const Person, person, people) {
        if (gap_of(person, gap != ABSENT) == gap) {
            g_ptr_array_add(labels, person->label);
        }
    }
    if (labels->len > 0) {
        g_autofree char *lines = names_joined(labels, "\n    ");
        g_string_append_printf(summary, "  %s (%u):\n    %s\n", headings[gap], labels->len, lines);
    }
}

/* They may have been told by their place alone. */
static void name_filled_columns(const Worksheet *worksheet, GString *summary) {
    const Columns *columns = &worksheet->columns;
    g_autofree char *grade = one_line(csv_text(worksheet->header, columns->grade), 80);
    g_autofree char *feedback = one_line(csv_text(worksheet->header, columns->feedback), 80);
    g_string_append_printf(summary, "  Grades are in the column \"%s\"", grade);
    if (columns->feedback >= 0) {
        g_string_append_printf(summary, ", and comments in \"%s\".\n", feedback);
    } else {
        g_string_append(summary, ". No column for comments was found.\n");
    }
}

GString *worksheet_fill(Worksheet *worksheet, const char *path, GString *summary) {
    g_autoptr(GPtrArray) participants = list_participants(worksheet);
    pair_people(participants, worksheet->entries);
    const char decimal = decimal_mark(worksheet);
    GString *out = g_string_new("\xEF\xBB\xBF");
    gsize copied = 0;
    int filled = 0;
    FOR_EACH (const Person, participant, participants) {
        const Person *entry = participant->match;
        if (entry != NULL && entry->comment != NULL) {
            fill_row(worksheet, worksheet->csv->rows->pdata[participant_index], entry, decimal, out,
                     &copied);
            filled++;
        }
    }
    g_string_append(out, worksheet->text + copied);
    g_string_append_printf(summary, "Worksheet for Moodle, %d of %u grades filled in: %s\n", filled,
                           participants->len, path);
    name_filled_columns(worksheet, summary);
    for (Gap gap = 0; gap < NO_GAP; gap++) {
        list_gap(gap == ABSENT ? participants : worksheet->entries, gap, summary);
    }
    g_string_append(summary, "  To upload it a second time, tick Moodle's option that allows "
                             "updating more recently modified records.\n");
    return out;
}
