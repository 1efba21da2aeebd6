#include "answer_sheet.h"

#include "base/list.h"

/* The first four are the variables, in the order of SheetRow. */
typedef enum {
    COLUMN_U,
    COLUMN_V,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_INDEX,
    COLUMN_DISPLAY,
    COLUMN_OTHER
} Column;

enum { MOST_COLUMNS = 16, LONGEST_LINE = 1000, NO_ROW = -1 };

/* What a line that has no label of its own may go on with. */
typedef enum { AFTER_NOTHING, AFTER_ROW, AFTER_EXPRESSION, AFTER_FINAL_X, IN_EXPLANATION } Context;

typedef struct {
    AnswerSheet *sheet;
    GHashTable *patterns; /* Each is compiled once. */
    int line;
    Context context;
    Column columns[MOST_COLUMNS];
    int column_count;
    bool lacks_index; /* The header has no column for it. */
    SheetRow row;     /* The row being read, whose display may go on below. */
    int place;        /* Where in the table that row, or the last one, goes. */
    bool had_index;   /* That row gave its own index. */
    GString *explanation;
} Parser;

/* ---- Patterns, which ignore letter case ---- */

#define NUMBER "[+-]? *[0-9]+(?:\\.0+)?"
#define DISPLAY_ITEM "(?<![a-z])(v|fin)[ \"']*[=:]? *\\(?(" NUMBER ")(?![0-9]|\\.[0-9])\\)?"
#define LABEL_START "^[^a-z0-9]*(?:(?:q|question *)?[a-z0-9]{1,2} *[.):] *)?"
#define LABEL_END "(?:(?: +[a-z]+)* *[\"'(]*[0-9]*[%@][0-9%@]*[\"')]*[ \t]*[:=]?| *(?:[:=;,|\t]|$))"

static const GRegex *compiled(const Parser *parser, const char *pattern) {
    GRegex *regex = g_hash_table_lookup(parser->patterns, pattern);
    if (regex == NULL) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(parser->patterns, (void *)pattern, regex);
    }
    return regex;
}

static bool matches(const Parser *parser, const char *pattern, const char *text) {
    return g_regex_match(compiled(parser, pattern), text, 0, NULL);
}

/* The first group of a match, or NULL. */
static char *capture(const Parser *parser, const char *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(compiled(parser, pattern), text, 0, &match) ? g_match_info_fetch(match, 1)
                                                                     : NULL;
}

/* Replaces `*text` with a copy in which each match is replaced. */
static void rewrite(const Parser *parser, char **text, const char *pattern, const char *with) {
    char *result = g_regex_replace(compiled(parser, pattern), *text, -1, 0, with, 0, NULL);
    if (result != NULL) {
        g_free(*text);
        *text = result;
    }
}

/* A line without what word processors, spreadsheets and Markdown add, nor a comment at its end. */
static char *plain_line(const Parser *parser, const char *line) {
    char *text = g_utf8_normalize(line, -1, G_NORMALIZE_NFKC);
    rewrite(parser, &text, "→|⇒|->|=>", "=");
    rewrite(parser, &text, "[\\p{Pd}−]", "-");
    rewrite(parser, &text, "[“”«»‘’]", "\"");
    rewrite(parser, &text, "[│┃¦║]", "|");
    rewrite(parser, &text, "\\\\n|<br */?>|[↵⏎]", " ");
    rewrite(parser, &text, "\\*\\*|__|[`\\\\]|\\s(#|// *(?!v\\b|fin\\b)[a-z]).*", "");
    rewrite(parser, &text, "^\"([^\"]*)\"[\\s;,]*$", "\\1");
    return text;
}

/* ---- Numbers, sums and displays ---- */

static bool read_number(const Parser *parser, const char *text, int *value) {
    g_autofree char *number =
        capture(parser, "^[\\s?\"'(*]*([+-]? *0*[0-9]{1,9})(?:[.,]0*)?[\\s?\"')*]*$", text);
    if (number != NULL) {
        rewrite(parser, &number, " ", "");
        *value = (int)g_ascii_strtoll(number, NULL, 10);
    }
    return number != NULL;
}

/* Returns the number of terms, or 0 if `text` is not a sum. */
static int read_sum(const char *text, int *terms) {
    int signs[SHEET_MOST_ITEMS] = {1}; /* The sign of each open parenthesis. */
    int depth = 0;
    int count = 0;
    int sign = 1;
    bool after_term = false;
    for (const char *cursor = text; *cursor != '\0'; cursor++) {
        const size_t digits = strspn(cursor, "0123456789");
        if (*cursor == '+' || *cursor == '-') {
            sign = *cursor == '-' ? -sign : sign;
            after_term = false;
        } else if (*cursor == '(' && !after_term && depth + 1 < SHEET_MOST_ITEMS) {
            signs[depth + 1] = signs[depth] * sign;
            depth++;
            sign = 1;
        } else if (*cursor == ')' && after_term && depth > 0) {
            depth--;
        } else if (digits > 0 && digits <= 9 && !after_term && count < SHEET_MOST_ITEMS) {
            terms[count++] = signs[depth] * sign * (int)g_ascii_strtoll(cursor, NULL, 10);
            cursor += digits - 1;
            sign = 1;
            after_term = true;
        } else if (!g_ascii_isspace(*cursor)) {
            return 0;
        }
    }
    return after_term && depth == 0 ? count : 0;
}

static void extend_display(const Parser *parser, SheetDisplay *display, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(compiled(parser, DISPLAY_ITEM), text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *label = g_match_info_fetch(match, 1);
        g_autofree char *number = g_match_info_fetch(match, 2);
        DisplayItem item = {g_ascii_tolower(*label) == 'v' ? "v" : "fin", 0};
        if (display->count < SHEET_MOST_ITEMS && read_number(parser, number, &item.number)) {
            display->items[display->count++] = item;
        } else {
            display->unreadable = true;
        }
    }
    g_autofree char *rest = g_strdup(text);
    rewrite(parser, &rest, DISPLAY_ITEM, " ");
    rewrite(parser, &rest, "\\b(none|nothing|empty|n/a|rien|aucun|vide|then|and|puis|et)\\b|[∅ø]",
            "");
    display->unreadable |= matches(parser, "[\\p{L}\\p{N}]", rest);
    display->unanswered |= strchr(rest, '?') != NULL;
    display->unanswered &= display->count == 0 && !display->unreadable;
}

/* ---- The table ---- */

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

static void read_variable(const Parser *parser, Reading *reading, Column column, const char *cell) {
    const bool is_labelled = reading->labelled && g_ascii_tolower(*cell) == "uvxy"[column] &&
                             cell[1 + strspn(cell + 1, " ")] == '=';
    const char *value = is_labelled ? strchr(cell, '=') + 1 : cell;
    const bool may_be_negative = matches(parser, "^\\([0-9.]+\\)$", value); /* In accounts. */
    reading->row.known[column] =
        !may_be_negative && read_number(parser, value, &reading->row.values[column]);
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

static int count_answers(const SheetRow *row) {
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

static char *describe_conflict(int first, int second, const char *what) {
    return g_strdup_printf("lines %d and %d give different answers for %s: keep one", first, second,
                           what);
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

static void finish_row(Parser *parser) {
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
    if (parser->context != AFTER_ROW || alone.count == 0 || alone.unreadable) {
        return false;
    }
    extend_display(parser, &parser->row.display, line);
    return true;
}

static bool read_table_line(Parser *parser, const char *line) {
    if (read_header(parser, line)) {
        finish_row(parser);
        parser->place = NO_ROW;
        parser->had_index = false;
        parser->context = AFTER_NOTHING;
        return true;
    }
    return continue_display(parser, line) || read_row(parser, line);
}

/* ---- The labelled answers ---- */

static char *bare_answer(const Parser *parser, const char *text) {
    char *answer = g_strdelimit(g_strdup(text), "?\"", ' ');
    rewrite(parser, &answer, "^[\\s:;,|'=]+|[\\s;,|'.]+$", "");
    return answer;
}

/* The sides of "a = b = c", and a remark in parentheses at the end as one more. */
static GStrv split_sides(const Parser *parser, const char *answer) {
    g_autofree char *text = g_strdup(answer);
    rewrite(parser, &text, "(?<=[0-9)]) *\\((.*)\\)$", "=\\1");
    rewrite(parser, &text, ",? +(i\\.e\\.|so|is|gives|equals|soit|donc|because|car),? ", "=");
    return g_strsplit_set(text, "=:", -1);
}

static SheetExpression parse_expression(const Parser *parser, const char *answer) {
    SheetExpression expression = {.line = parser->line, .text = g_strdup(answer)};
    g_auto(GStrv) sides = split_sides(parser, answer);
    FOR_EACH_TEXT (side, sides) {
        int terms[SHEET_MOST_ITEMS] = {0};
        const int count = read_sum(side, terms);
        if (count > expression.count) {
            memcpy(expression.terms, terms, count * sizeof *terms);
            expression.count = count;
        }
    }
    if (expression.count == 0 && *answer != '\0') {
        expression.problem = g_strdup_printf(
            "line %d is not a sum: write it with numbers, + and - only", parser->line);
    }
    return expression;
}

static SheetNumber parse_final_x(const Parser *parser, const char *answer) {
    SheetNumber number = {.line = parser->line, .text = g_strdup(answer)};
    g_auto(GStrv) sides = split_sides(parser, answer);
    bool agree = true;
    FOR_EACH_TEXT (side, sides) {
        int value = 0;
        if (read_number(parser, side, &value)) {
            agree = agree && (!number.known || value == number.value);
            number.known = true;
            number.value = value;
        }
    }
    number.known = number.known && agree;
    if (!number.known && *answer != '\0') {
        number.problem = g_strdup_printf("line %d does not give one whole number", parser->line);
    }
    return number;
}

static void store_expression(Parser *parser, const char *text) {
    g_autofree char *answer = bare_answer(parser, text);
    SheetExpression *stored = &parser->sheet->expression;
    SheetExpression other = parse_expression(parser, answer);
    if (*stored->text == '\0') {
        const SheetExpression blank = *stored;
        *stored = other;
        other = blank;
    } else if (*answer != '\0' && stored->problem == NULL &&
               (other.count != stored->count ||
                memcmp(other.terms, stored->terms, sizeof other.terms) != 0)) {
        stored->count = 0;
        stored->problem = describe_conflict(stored->line, other.line, "the expression");
    }
    g_free(other.text);
    g_free(other.problem);
    parser->context = *answer == '\0' ? AFTER_EXPRESSION : AFTER_NOTHING;
}

static void store_final_x(Parser *parser, const char *text) {
    g_autofree char *answer = bare_answer(parser, text);
    SheetNumber *stored = &parser->sheet->final_x;
    SheetNumber other = parse_final_x(parser, answer);
    if (*stored->text == '\0') {
        const SheetNumber blank = *stored;
        *stored = other;
        other = blank;
    } else if (*answer != '\0' && stored->problem == NULL &&
               (!other.known || other.value != stored->value)) {
        stored->known = false;
        stored->problem = describe_conflict(stored->line, other.line, "the final x");
    }
    g_free(other.text);
    g_free(other.problem);
    parser->context = *answer == '\0' ? AFTER_FINAL_X : AFTER_NOTHING;
}

static void extend_explanation(Parser *parser, const char *text) {
    g_autofree char *line = g_strdup(text);
    rewrite(parser, &line, "^[\\s:;,|*]*(\\?\\s*)?|[\t;,|]{2,}$|\\s+$", "");
    g_string_append_printf(parser->explanation, "%s\n", line);
}

#define EXPLANATION_LABEL LABEL_START "(?:explanation|explication)s?[\"*_ ]*(?:[:=;,|\t?-]|$)(.*)"

static bool start_explanation(Parser *parser, const char *line) {
    g_autofree char *text = capture(parser, EXPLANATION_LABEL, line);
    if (text != NULL) {
        finish_row(parser);
        SheetText *explanation = &parser->sheet->explanation;
        explanation->line = explanation->line != 0 ? explanation->line : parser->line;
        parser->context = IN_EXPLANATION;
        extend_explanation(parser, text);
    }
    return text != NULL;
}

/* Within the explanation, a label counts only if its question is still open. */
static bool read_labelled(Parser *parser, const char *line) {
    const bool explaining = parser->context == IN_EXPLANATION;
    g_autofree char *expression = capture(parser, LABEL_START "expression" LABEL_END "(.*)", line);
    g_autofree char *final_x = capture(
        parser, LABEL_START "(?:final[ _]*(?:value of )?x|x[ _]*final)" LABEL_END "(.*)", line);
    if (expression != NULL && !(explaining && *parser->sheet->expression.text != '\0')) {
        finish_row(parser);
        store_expression(parser, expression);
    } else if (final_x != NULL && !(explaining && *parser->sheet->final_x.text != '\0')) {
        finish_row(parser);
        store_final_x(parser, final_x);
    } else {
        return false;
    }
    return true;
}

static bool read_answer_below(Parser *parser, const char *line) {
    if (!matches(parser, "^(\\W*(x|fin|answer) *[=:])?\\W*[0-9][^|]*$", line)) {
        return false;
    }
    if (parser->context == AFTER_EXPRESSION) {
        store_expression(parser, line);
    } else if (parser->context == AFTER_FINAL_X) {
        store_final_x(parser, line);
    } else {
        return false;
    }
    return true;
}

/* ---- The sheet ---- */

static bool table_is_open(const Parser *parser) {
    int answers = 0;
    for (int i = 0; i < SHEET_ROWS; i++) {
        answers += count_answers(&parser->sheet->rows[i]);
    }
    return parser->context != IN_EXPLANATION || answers == 0;
}

static void read_line(Parser *parser, const char *typed) {
    g_autofree char *start = g_utf8_make_valid(typed, (gssize)strnlen(typed, LONGEST_LINE));
    const bool is_long = strlen(typed) > LONGEST_LINE;
    if (matches(parser, "^[\\s\"]*#", start) || start_explanation(parser, typed)) {
        return;
    }
    g_autofree char *line = plain_line(parser, start);
    const bool is_read = !is_long && *line != '\0' &&
                         (read_labelled(parser, line) || read_answer_below(parser, line) ||
                          (table_is_open(parser) && read_table_line(parser, line)));
    if (!is_read && parser->context == IN_EXPLANATION) {
        extend_explanation(parser, typed);
    }
}

AnswerSheet *answer_sheet_parse(const char *text) {
    AnswerSheet *sheet = g_new0(AnswerSheet, 1);
    sheet->expression.text = g_strdup("");
    sheet->final_x.text = g_strdup("");
    g_autoptr(GHashTable) patterns =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_regex_unref);
    Parser parser = {
        .sheet = sheet,
        .patterns = patterns,
        .columns = {COLUMN_INDEX, COLUMN_U, COLUMN_V, COLUMN_X, COLUMN_Y, COLUMN_DISPLAY},
        .column_count = COLUMN_OTHER,
        .place = NO_ROW,
        .explanation = g_string_new(NULL),
    };
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    FOR_EACH_TEXT (line, lines) {
        parser.line++;
        read_line(&parser, line);
    }
    finish_row(&parser);
    sheet->explanation.text = g_strstrip(g_string_free(parser.explanation, FALSE));
    return sheet;
}

void answer_sheet_free(AnswerSheet *sheet) {
    for (int i = 0; i < SHEET_ROWS; i++) {
        g_free(sheet->rows[i].problem);
    }
    g_free(sheet->expression.text);
    g_free(sheet->expression.problem);
    g_free(sheet->final_x.text);
    g_free(sheet->final_x.problem);
    g_free(sheet->explanation.text);
    g_free(sheet);
}
