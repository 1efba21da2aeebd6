/* The table of question 1. */
#include "sheet_parser.h"

static char separator_of(const char *line) {
    for (const char *separator = "|\t;,"; *separator != '\0'; separator++) {
        int count = 0;
        for (const char *cursor = line; *cursor != '\0'; cursor++) {
            count += *cursor == *separator;
        }
        if (count >= SHEET_VARIABLES - 1) {
            return *separator;
        }
    }
    return '\0';
}

/* A separator between double quotes is part of its cell. */
static GPtrArray *split_at(const char *line, char separator) {
    GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);
    bool quoted = false;
    for (const char *start = line, *end = line;; end++) {
        quoted ^= *end == '"';
        if (*end == '\0' || (*end == separator && !quoted)) {
            g_ptr_array_add(cells,
                            g_strstrip(g_strdelimit(g_strndup(start, end - start), "\"", ' ')));
            start = end + 1;
        }
        if (*end == '\0') {
            return cells;
        }
    }
}

/* Splits at any run of spaces or separators, but not within the display. */
static GPtrArray *split_loosely(const Parser *parser, const char *line) {
    g_autofree char *text = g_strdelimit(g_strdup(line), "|\t;,\"", ' ');
    rewrite(parser, &text, " *= *", "=");
    rewrite(parser, &text, "([+-]) (?=[0-9])", "\\1");
    rewrite(parser, &text, DISPLAY_ITEM "(?:.*" DISPLAY_ITEM ")?", " \"\\0\" ");
    rewrite(parser, &text, " +", " ");
    return split_at(g_strstrip(text), ' ');
}

static void drop_leading_blanks(GPtrArray *cells) {
    while (cells->len > 0 && *(const char *)cells->pdata[0] == '\0') {
        g_ptr_array_remove_index(cells, 0);
    }
}

static Column column_named(const Parser *parser, const char *name) {
    static const char *const patterns[] = {"^u$",
                                           "^v$",
                                           "^x$",
                                           "^y$",
                                           "^(i|index|indice|step|row|turn|tour)$",
                                           "^(display|affich|output|print|sortie)"};
    Column column = COLUMN_U;
    while (column < COLUMN_OTHER && !matches(parser, patterns[column], name)) {
        column++;
    }
    return column;
}

/* An index or a display that the header does not name is in its usual place. */
static bool take_header(Parser *parser, GPtrArray *cells) {
    Column columns[MOST_COLUMNS] = {COLUMN_INDEX};
    int count = 1;
    unsigned seen = 0;
    drop_leading_blanks(cells);
    for (guint i = 0; i < cells->len && count < MOST_COLUMNS - 1; i++) {
        const Column column = column_named(parser, cells->pdata[i]);
        columns[count++] = seen & 1U << column ? COLUMN_OTHER : column;
        seen |= 1U << column;
    }
    const unsigned variables = (1U << SHEET_VARIABLES) - 1;
    if ((seen & variables) != variables) {
        return false;
    }
    while (columns[count - 1] == COLUMN_OTHER &&
           (!(seen & 1U << COLUMN_DISPLAY) || *(const char *)cells->pdata[count - 2] == '\0')) {
        count--;
    }
    if (!(seen & 1U << COLUMN_DISPLAY)) {
        columns[count++] = COLUMN_DISPLAY;
    }
    const int first = seen & 1U << COLUMN_INDEX || columns[1] == COLUMN_OTHER ? 1 : 0;
    columns[first] = seen & 1U << COLUMN_INDEX ? columns[first] : COLUMN_INDEX;
    parser->lacks_index = first == 0;
    parser->column_count = count - first;
    memcpy(parser->columns, columns + first, parser->column_count * sizeof *columns);
    return true;
}

/* A sentence that names the four variables is no header. */
static bool read_header(Parser *parser, const char *line) {
    const char separator = separator_of(line);
    g_autoptr(GPtrArray) cells = split_at(line, separator);
    g_autoptr(GPtrArray) words = split_loosely(parser, line);
    int others = 0;
    FOR_EACH (const char, word, words) {
        others += column_named(parser, word) == COLUMN_OTHER;
    }
    return (others <= 1 || separator != ',') &&
           (take_header(parser, cells) || (others <= 1 && take_header(parser, words)));
}

/* One way to take a line as a row. */
typedef struct {
    SheetRow row;  /* Without its problem. */
    int place;     /* NO_ROW if the line has no index. */
    int filled;    /* How many variables have a number or a "?"; -1 if this way does not fit. */
    int faulty;    /* A variable that has neither, or -1. */
    bool shifted;  /* A cell is missing or extra, so that the others may be out of place. */
    bool labelled; /* Its cells read u=1, v=2 and so on; elsewhere v=2 is a display. */
} Reading;

static int place_named(const Parser *parser, const char *cell) {
    if (matches(parser, "^\\W*(i *= *)?(init|start|before|d[eé]but|avant|-1$)", cell)) {
        return 0;
    }
    g_autofree char *index =
        capture(parser, "^(?:i *[=:]? *)?([0-9])(?:[.,]0*|[:)]| *[('].*)?$", cell);
    return index != NULL ? *index - '0' + 1 : NO_ROW;
}

/* The value may come with its working, as in 10*1+2 = 12, or be followed by a remark. */
static bool read_value(const Parser *parser, const char *cell, int *value) {
    if (matches(parser, "^\\([0-9.]+\\)$|^" DISPLAY_ITEM, cell)) {
        return false; /* The first is a negative number in accounts. */
    }
    g_autofree char *text = g_strdup(cell);
    rewrite(parser, &text, "(?<=[0-9])[ ,:<-]+(?!(or|ou)\\b)\\p{L}{2}.*", "");
    g_auto(GStrv) sides = g_strsplit(text, "=", -1);
    bool is_known = false;
    FOR_EACH_TEXT (side, sides) {
        is_known |= read_number(parser, side, value);
    }
    return is_known;
}

static void read_variable(const Parser *parser, Reading *reading, Column column, const char *cell) {
    const bool is_labelled = reading->labelled && g_ascii_tolower(*cell) == "uvxy"[column] &&
                             cell[1 + strspn(cell + 1, " ")] == '=';
    const char *value = is_labelled ? strchr(cell, '=') + 1 : cell;
    reading->row.known[column] = read_value(parser, value, &reading->row.values[column]);
    if (reading->row.known[column] || matches(parser, "^[ ?]*\\?$", value)) {
        reading->filled++;
    } else {
        reading->faulty = (int)column;
        reading->shifted |= matches(parser, DISPLAY_ITEM, cell);
    }
}

static Reading read_cells(const Parser *parser, const GPtrArray *cells, bool with_index) {
    Reading reading = {.row.line = parser->line, .place = NO_ROW, .faulty = -1};
    FOR_EACH (const char, cell, cells) {
        reading.labelled |= matches(parser, "^u *=", cell);
    }
    bool fits = true;
    guint next = 0;
    for (int i = 0; i < parser->column_count; i++) {
        const Column column = parser->columns[i];
        if (column == COLUMN_INDEX && !with_index) {
            continue;
        }
        const char *cell = next < cells->len ? cells->pdata[next] : "";
        int number = 0;
        if (column == COLUMN_INDEX) {
            reading.place = place_named(parser, cell);
            const bool may_be_init = parser->place == NO_ROW && !matches(parser, "[0-9]", cell);
            fits = reading.place != NO_ROW || may_be_init || !matches(parser, "\\w", cell);
        } else if (column <= COLUMN_Y) {
            read_variable(parser, &reading, column, cell);
        } else if (column == COLUMN_DISPLAY && i + 1 < parser->column_count &&
                   cells->len < (guint)parser->column_count && read_number(parser, cell, &number)) {
            continue; /* Between aligned columns, an empty display leaves no cell. */
        } else if (column == COLUMN_DISPLAY) {
            extend_display(parser, &reading.row.display, cell);
        }
        next++;
    }
    for (; next < cells->len; next++) {
        extend_display(parser, &reading.row.display, cells->pdata[next]);
    }
    reading.filled = fits ? reading.filled : -1;
    return reading;
}

/* A first cell that continues the numbering is an index, even if a value is then missing. */
static Reading read_either_way(const Parser *parser, GPtrArray *cells, bool may_lack_index) {
    drop_leading_blanks(cells);
    const Reading with = read_cells(parser, cells, true);
    if (!may_lack_index || with.filled == SHEET_VARIABLES ||
        (parser->had_index && with.place == parser->place + 1)) {
        return with;
    }
    const Reading without = read_cells(parser, cells, false);
    return without.filled == SHEET_VARIABLES ? without : with;
}

static Reading best_reading(const Parser *parser, const char *line) {
    const char separator = separator_of(line);
    g_autoptr(GPtrArray) words = split_loosely(parser, line);
    Reading loose = read_either_way(parser, words, separator == '\0' || parser->lacks_index);
    loose.shifted = loose.filled < SHEET_VARIABLES;
    if (separator == '\0') {
        return loose;
    }
    g_autoptr(GPtrArray) cells = split_at(line, separator);
    const Reading strict = read_either_way(parser, cells, true);
    const bool is_aligned =
        separator == '\t' || strict.filled < SHEET_VARIABLES - 1 || strict.shifted;
    return is_aligned && loose.filled > strict.filled ? loose : strict;
}

int count_answers(const SheetRow *row) {
    int count = row->display.count > 0;
    for (int i = 0; i < SHEET_VARIABLES; i++) {
        count += row->known[i];
    }
    return count;
}

/* Whether `whole` says all that `part` does. */
static bool covers(const SheetRow *whole, const SheetRow *part) {
    bool same = part->display.count == 0 || part->display.count == whole->display.count;
    for (int i = 0; same && i < part->display.count; i++) {
        same = part->display.items[i].number == whole->display.items[i].number &&
               g_str_equal(part->display.items[i].label, whole->display.items[i].label);
    }
    for (int i = 0; same && i < SHEET_VARIABLES; i++) {
        same = !part->known[i] || (whole->known[i] && whole->values[i] == part->values[i]);
    }
    return same;
}

/* Of two different rows for one index neither is kept, so that listing guesses earns nothing. */
static void store_row(SheetRow *stored, SheetRow *row) {
    if (stored->line == 0 || (stored->problem == NULL && covers(row, stored))) {
        g_free(stored->problem);
        *stored = *row;
        return;
    }
    if (!covers(stored, row)) {
        g_free(stored->problem);
        *stored = (SheetRow){.line = stored->line,
                             .problem = describe_conflict(stored->line, row->line, "one row")};
    }
    g_free(row->problem);
}

void finish_row(Parser *parser) {
    SheetRow *rows = parser->sheet->rows;
    if (parser->context != AFTER_ROW) {
        return;
    }
    parser->context = AFTER_NOTHING;
    if (parser->place < SHEET_ROWS) {
        store_row(&rows[parser->place], &parser->row);
        return;
    }
    g_free(parser->row.problem);
    if (rows[1].line == 0 && rows[1].problem == NULL) {
        rows[1].problem =
            g_strdup_printf("line %d is past the last row: indexes start at 0", parser->row.line);
    }
}

static char *describe_fault(const Reading *reading) {
    if (reading->faulty < 0 || count_answers(&reading->row) == 0) {
        return NULL;
    }
    if (reading->shifted) {
        return g_strdup_printf("line %d does not have one number for each of u, v, x and y",
                               reading->row.line);
    }
    return g_strdup_printf("line %d has no whole number for %c: write one, even if it is unchanged",
                           reading->row.line, "uvxy"[reading->faulty]);
}

static bool read_row(Parser *parser, const char *line) {
    const Reading reading = best_reading(parser, line);
    const bool has_index = reading.place != NO_ROW;
    const bool is_ruled = separator_of(line) != '\0' && separator_of(line) != ',';
    if (reading.filled < (!has_index ? SHEET_VARIABLES : is_ruled ? 0 : 2)) {
        return false;
    }
    finish_row(parser);
    const int next = MAX(parser->place + 1, reading.row.display.count > 0 ? 1 : 0);
    parser->place = has_index ? reading.place : next;
    parser->had_index = has_index;
    parser->row = reading.row;
    parser->row.problem = describe_fault(&reading);
    parser->context = AFTER_ROW;
    return true;
}

static bool continue_display(Parser *parser, const char *line) {
    SheetDisplay alone = {0};
    extend_display(parser, &alone, line);
    bool is_display = alone.count > 0 && !alone.has_more;
    for (int i = 0; i < alone.count; i++) {
        is_display &= *alone.items[i].label != '\0';
    }
    if (parser->context != AFTER_ROW || !is_display) {
        return false;
    }
    extend_display(parser, &parser->row.display, line);
    return true;
}

bool read_table_line(Parser *parser, const char *line) {
    if (read_header(parser, line)) {
        finish_row(parser);
        parser->place = NO_ROW;
        parser->had_index = false;
        parser->context = AFTER_NOTHING;
        return true;
    }
    g_autofree char *cells = without_remarks(parser, line);
    return continue_display(parser, cells) || read_row(parser, cells);
}
