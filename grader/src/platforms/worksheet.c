/* The filled copy is the teacher's text with one or two cells of a row replaced. */
#include "platforms/worksheet.h"

#include "base/encoding.h"
#include "base/list.h"
#include "base/text.h"
#include "platforms/sheet.h"
#include "report/wording.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    char *comment;       /* NULL if there is no mark. */
    double share;        /* From 0 to 1. */
    Person *member;      /* Whose it is, if it is one member's own. */
    GPtrArray *own_ones; /* Grade: those of the members who have one. */
} Grade;

struct Worksheet {
    char *text;
    bool has_mark; /* Of byte order. */
    Sheet sheet;
    Template *comment;
    GPtrArray *grades;  /* Grade */
    GPtrArray *entries; /* Person, whose work is a Grade. */
};

static void grade_free(Grade *grade) {
    g_free(grade->comment);
    g_clear_pointer(&grade->member, person_free);
    g_ptr_array_unref(grade->own_ones);
    g_free(grade);
}

Worksheet *worksheet_load(const char *path, GError **error) {
    g_autoptr(Worksheet) worksheet = g_new0(Worksheet, 1);
    worksheet->grades = LIST_OF(grade_free);
    worksheet->entries = LIST_OF(person_free);
    worksheet->comment = template_load("comment.html", error);
    worksheet->text = worksheet->comment != NULL ? read_untidied(path, error) : NULL;
    if (worksheet->text == NULL || !sheet_read(&worksheet->sheet, path, worksheet->text, error)) {
        return NULL;
    }
    g_autofree char *bytes = NULL;
    worksheet->has_mark =
        g_file_get_contents(path, &bytes, NULL, NULL) && g_str_has_prefix(bytes, BYTE_ORDER_MARK);
    sheet_find_grade(&worksheet->sheet, NULL, NULL);
    return g_steal_pointer(&worksheet);
}

bool worksheet_choose_column(Worksheet *worksheet, const char *title, GError **error) {
    return sheet_find_grade(&worksheet->sheet, title, error);
}

void worksheet_free(Worksheet *worksheet) {
    g_free(worksheet->text);
    sheet_clear(&worksheet->sheet);
    template_free(worksheet->comment);
    g_ptr_array_unref(worksheet->grades);
    g_ptr_array_unref(worksheet->entries);
    g_free(worksheet);
}

GPtrArray *worksheet_people(const Worksheet *worksheet, const GPtrArray *entries) {
    const Sheet *sheet = &worksheet->sheet;
    return sheet->maxima != NULL || sheet->columns.grade >= 0 ? list_participants(sheet, entries)
                                                              : NULL;
}

Numbering worksheet_numbering(const Worksheet *worksheet) {
    return worksheet->sheet.is_canvas ? NUMBERS_OF_USERS : NUMBERS_OF_PLATFORM;
}

/* ---- Filling it in ---- */

/* What the teacher said of a question, for the caller to free. */
static char *teachers_words(const Mark *mark) {
    g_autoptr(GPtrArray) texts = LIST_OF(g_free);
    if (*or_empty(mark->override_comment) != '\0') {
        names_add(texts, mark->override_comment);
    }
    FOR_EACH (const Comment, comment, mark->comments) {
        g_autofree char *text =
            comment->file == NULL
                ? g_strdup(comment->text)
                : g_strdup_printf("%s:%d: %s", comment->file, comment->line, comment->text);
        names_add(texts, text);
    }
    return names_joined(texts, " · ");
}

/* HTML on one line. */
static char *comment_cell(const Worksheet *worksheet, const ExamResult *result) {
    g_autoptr(Content) content = content_set(content_new(), {"total", .number = result->total},
                                             {"out_of", .number = result->out_of});
    g_autoptr(GPtrArray) messages = total_messages(result);
    content_add_receipt(content, result->receipt);
    content_add_messages(content, "remarks", messages);
    FOR_EACH (const Comment, comment, result->comments) {
        content_add(content, "remarks", {"text", .text = comment->text});
    }
    FOR_EACH (const Mark, mark, result->marks) {
        g_autofree char *words = teachers_words(mark);
        const bool is_short = !earned_everything(mark) && !mark->is_cancelled;
        Content *question = content_add(content, "questions", {"is_short", .number = is_short},
                                        {"comment", .text = words});
        content_add_receipt(content_set_mark(question, mark), mark->receipt);
    }
    char *html = g_string_free(template_render(worksheet->comment, content), FALSE);
    return g_strstrip(g_strdelimit(html, "\n", ' '));
}

static Grade *add_grade(const Worksheet *worksheet, GPtrArray *grades, const ExamResult *result) {
    Grade *grade = LIST_ADD(grades, Grade, .own_ones = LIST_OF(grade_free));
    if (result->status != STATUS_ERROR && result->out_of > 0) {
        grade->comment = comment_cell(worksheet, result);
        grade->share = CLAMP(result->total / result->out_of, 0, 1);
    }
    return grade;
}

void worksheet_add(Worksheet *worksheet, const ExamResult *result) {
    if (result->hand_in->is_absent && result->status == STATUS_ERROR) {
        return;
    }
    const ExamResult common = result_of_member(result, NULL);
    Grade *grade = add_grade(worksheet, worksheet->grades, &common);
    FOR_EACH (const Member, member, result->hand_in->members) {
        const ExamResult own = result_of_member(result, member->id);
        if (own.receipt != common.receipt) {
            Person *person = person_new(member->name, or_empty(member->number), "");
            person->email = g_strdup(member->email);
            add_grade(worksheet, grade->own_ones, &own)->member = person;
        }
    }
    add_entries_of(worksheet->entries, AUTHORS_OF(result), grade);
}

/* A participant is paired with the entry of one member, or with that of the whole group. */
static const Grade *grade_of(const Person *participant) {
    const Grade *common = participant->match != NULL ? participant->match->work : NULL;
    for (guint i = 0; common != NULL && i < common->own_ones->len; i++) {
        const Grade *own = common->own_ones->pdata[i];
        const Person *named = participant->match->is_member ? participant->match : participant;
        if (own->member->email != NULL && participant->email != NULL
                ? g_ascii_strcasecmp(own->member->email, participant->email) == 0
                : match_names(&own->member->keys, &named->keys) != NAMES_DIFFER) {
            return own;
        }
    }
    return common;
}

/* Moodle reads a grade in the teacher's language. Where the sheet shows no decimal mark, a point
 * will do, since Moodle takes it in any. */
static char decimal_mark(const Sheet *sheet) {
    const Columns *columns = &sheet->columns;
    if (sheet->is_canvas) {
        return g_regex_match_simple(",[0-9]{1,2} *$", csv_text(sheet->maxima, columns->grade), 0, 0)
                   ? ','
                   : '.';
    }
    const bool has_comma = count_cells(sheet->csv, columns->maximum, ",") > 0 ||
                           count_cells(sheet->csv, columns->grade, ",") > 0;
    const bool is_french = csv_column(sheet->header, TEXTS("identifiant")) >= 0;
    return count_cells(sheet->csv, columns->maximum, "\\.") == 0 && (has_comma || is_french) ? ','
                                                                                             : '.';
}

/* Moodle silently drops a grade above the maximum. */
static double points_in(const Sheet *sheet, const CsvRow *row, const Grade *grade) {
    const double maximum = sheet_maximum(sheet, row);
    const double points = round_points(grade->share * maximum);
    return points > maximum ? points - 0.001 : points;
}

/* Copies the sheet from `*copied` to the end of this row, with its grade and comment. */
static void fill_row(const Worksheet *worksheet, const CsvRow *row, const Grade *given,
                     char decimal, GString *out, gsize *copied) {
    const Columns *columns = &worksheet->sheet.columns;
    const char separator = worksheet->sheet.csv->separator;
    PointsText grade = format_points(points_in(&worksheet->sheet, row, given));
    g_strdelimit(grade.text, ".", decimal);
    for (int column = 0; column <= MAX(columns->grade, columns->feedback); column++) {
        const bool is_filled = column == columns->grade || column == columns->feedback;
        if (column < (int)row->cells->len) {
            const CsvCell *cell = &g_array_index(row->cells, CsvCell, column);
            g_string_append_len(out, worksheet->text + *copied,
                                (gssize)((is_filled ? cell->start : cell->end) - *copied));
            *copied = cell->end;
        } else {
            g_string_append_c(out, separator);
        }
        if (is_filled) {
            csv_append(out, column == columns->grade ? grade.text : given->comment, separator);
        }
    }
}

typedef enum {
    ABSENT,
    UNKNOWN,
    AMBIGUOUS,
    DISPUTED,
    UNMARKED,
    EXCUSED,
    UNASSIGNED,
    RENAMED,
    ZERO,
    REPLACED,
    GAPS
} Gap;

/* For each Gap, who is in it. */
typedef struct {
    GPtrArray *labels[GAPS];
} Gaps;

static void note_gap(Gaps *gaps, Gap gap, const Person *person) {
    g_autofree char *name = one_line(person->name, 80);
    char *label = *person->number == '\0'
                      ? g_steal_pointer(&name)
                      : g_strdup_printf("%s (participant %.20s)", name, person->number_key);
    gaps->labels[gap] = gaps->labels[gap] != NULL ? gaps->labels[gap] : LIST_OF(g_free);
    g_ptr_array_add(gaps->labels[gap], g_strchug(label));
}

static void note_entry(Gaps *gaps, const Person *entry) {
    const Grade *grade = entry->work;
    if (entry->match != NULL && (grade->comment == NULL || entry->is_renamed)) {
        note_gap(gaps, grade->comment == NULL ? UNMARKED : RENAMED, entry);
    } else if (!is_settled(entry)) {
        note_gap(gaps,
                 entry->is_ambiguous        ? AMBIGUOUS
                 : entry->has_listed_number ? DISPUTED
                                            : UNKNOWN,
                 entry);
    }
}

/* Frees the lists. */
static void list_gaps(Gaps *gaps, GString *summary) {
    static const char *const headings[] = {
        [ABSENT] = "On the worksheet, with no submission",
        [UNKNOWN] = "Handed in, but not on the worksheet",
        [AMBIGUOUS] = "Not filled in, as the name or number fits several people",
        [DISPUTED] =
            "Not filled in, as the number is someone else's, or a group's that the sheet lacks",
        [UNMARKED] = "Not filled in, as there is no mark",
        [EXCUSED] = "Not filled in, as they are excused (EX)",
        [UNASSIGNED] = "Not filled in, as this was not assigned to them (N/A)",
        [RENAMED] = "Filled in by number, although the worksheet has another name",
        [ZERO] = "A grade of 0, which Moodle skips if the assignment has several markers",
        [REPLACED] = "WARNING: a grade that was already in this column is replaced",
    };
    for (Gap gap = 0; gap < GAPS; gap++) {
        g_autoptr(GPtrArray) labels = gaps->labels[gap];
        if (labels != NULL) {
            g_autofree char *lines = names_joined(labels, "\n    ");
            g_string_append_printf(summary, "  %s (%u):\n    %s\n", headings[gap], labels->len,
                                   lines);
        }
    }
}

/* They may have been told by their place alone. */
static void name_filled_columns(const Sheet *sheet, GString *summary) {
    g_autofree char *grade = one_line(csv_text(sheet->header, sheet->columns.grade), 120);
    g_autofree char *feedback = one_line(csv_text(sheet->header, sheet->columns.feedback), 80);
    g_string_append_printf(summary, "  Grades are in the column \"%s\"", grade);
    if (sheet->is_canvas) {
        g_string_append_printf(summary, ", out of %s.\n",
                               format_points(sheet_maximum(sheet, NULL)).text);
    } else if (sheet->columns.feedback >= 0) {
        g_string_append_printf(summary, ", and comments in \"%s\".\n", feedback);
    } else {
        g_string_append(summary, ". No column for comments was found.\n");
    }
}

static void note_replaced(Gaps *gaps, const Person *participant, const char *written,
                          double points) {
    note_gap(gaps, REPLACED, participant);
    char **label = (char **)&gaps->labels[REPLACED]->pdata[gaps->labels[REPLACED]->len - 1];
    g_autofree char *who = *label;
    *label = g_strdup_printf("%s: %s becomes %s", who, written, format_points(points).text);
}

/* What goes in a participant's row, or NULL. A grade that stands there may have been given by hand,
 * or show that the column is another assignment's. */
static const Grade *grade_for(const Sheet *sheet, const CsvRow *row, const Person *participant,
                              Gaps *gaps) {
    const Grade *grade = grade_of(participant);
    g_autofree char *written = g_strstrip(one_line(csv_text(row, sheet->columns.grade), 20));
    if (grade == NULL && !participant->is_ambiguous && !is_test_student(participant)) {
        note_gap(gaps, ABSENT, participant);
    }
    if (grade == NULL || grade->comment == NULL) {
        return NULL;
    }
    if (sheet->is_canvas && (is_loosely(written, "EX") || is_loosely(written, "N/A"))) {
        note_gap(gaps, is_loosely(written, "EX") ? EXCUSED : UNASSIGNED, participant);
        return NULL;
    }
    const double points = points_in(sheet, row, grade);
    double before = 0;
    if (parse_number(written, &before) ? ABS(before - points) >= 0.005
                                       : written[strspn(written, "-")] != '\0') {
        note_replaced(gaps, participant, written, points);
    }
    if (points == 0 && !sheet->is_canvas) {
        note_gap(gaps, ZERO, participant);
    }
    return grade;
}

GString *worksheet_fill(Worksheet *worksheet, const char *path, GString *summary) {
    const Sheet *sheet = &worksheet->sheet;
    g_assert(sheet->columns.grade >= 0);
    g_autoptr(GPtrArray) participants = list_participants(sheet, worksheet->entries);
    pair_people(participants, worksheet->entries, worksheet_numbering(worksheet));
    const char decimal = decimal_mark(sheet);
    /* Canvas's importer does not remove a byte order mark that it did not write. */
    GString *out = g_string_new(!sheet->is_canvas || worksheet->has_mark ? BYTE_ORDER_MARK : "");
    Gaps gaps = {0};
    gsize copied = 0;
    int filled = 0;
    FOR_EACH (const CsvRow, row, sheet->csv->rows) {
        const Grade *grade = grade_for(sheet, row, participants->pdata[row_index], &gaps);
        if (grade != NULL) {
            fill_row(worksheet, row, grade, decimal, out, &copied);
            filled++;
        }
    }
    g_string_append(out, worksheet->text + copied);
    FOR_EACH (const Person, entry, worksheet->entries) {
        note_entry(&gaps, entry);
    }
    g_string_append_printf(summary, "Worksheet for %s, %d of %u grades filled in: %s\n",
                           sheet->is_canvas ? "Canvas" : "Moodle", filled, participants->len, path);
    name_filled_columns(sheet, summary);
    const bool may_have_groups = sheet->is_canvas && gaps.labels[RENAMED] != NULL;
    list_gaps(&gaps, summary);
    if (may_have_groups) {
        g_string_append(summary,
                        "  A group's work bears one member's number. For the others to get its "
                        "mark, give a --class-list with a column Group.\n");
    }
    g_string_append(summary, sheet->is_canvas
                                 ? "  Canvas imports its other columns too: if their grades have "
                                   "changed since, export it again.\n"
                                 : "  To upload it a second time, tick Moodle's option that allows "
                                   "updating more recently modified records.\n");
    g_ptr_array_set_size(worksheet->entries, 0);
    g_ptr_array_set_size(worksheet->grades, 0);
    return out;
}
