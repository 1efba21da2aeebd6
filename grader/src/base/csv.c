#include "base/csv.h"

#include "base/list.h"
#include "base/text.h"

static const char SEPARATORS[] = ",;\t|";

typedef struct {
    const char *text;
    gsize offset;
    int line;
    Csv *csv;
} CsvReader;

static void cell_clear(void *cell) {
    g_free(((CsvCell *)cell)->text);
}

static void row_free(CsvRow *row) {
    g_array_unref(row->cells);
    g_free(row);
}

void csv_free(Csv *csv) {
    if (csv != NULL) {
        g_ptr_array_unref(csv->rows);
        g_free(csv);
    }
}

static bool ends_cell(const CsvReader *reader, char byte) {
    return byte == '\0' || byte == '\n' || byte == '\r' || byte == reader->csv->separator;
}

/* Reads a cell in quotes. One that merely starts with a quotation is left to be read as typed. */
static bool read_quoted(CsvReader *reader, GString *content) {
    const char *cursor = reader->text + reader->offset;
    cursor += strspn(cursor, " ");
    if (*cursor++ != '"') {
        return false;
    }
    int breaks = 0;
    while (*cursor != '\0' && (*cursor != '"' || cursor[1] == '"')) {
        breaks += *cursor == '\n';
        g_string_append_c(content, *cursor);
        cursor += *cursor == '"' ? 2 : 1;
    }
    const bool closed = *cursor == '"';
    cursor += closed;
    cursor += strspn(cursor, " ");
    if (closed && ends_cell(reader, *cursor)) {
        reader->offset = cursor - reader->text;
        reader->line += breaks;
        return true;
    }
    if ((!closed || breaks > 0) && reader->csv->open_quote == 0) {
        reader->csv->open_quote = reader->line;
    }
    g_string_truncate(content, 0);
    return false;
}

static CsvCell read_cell(CsvReader *reader) {
    const gsize start = reader->offset;
    g_autoptr(GString) content = g_string_new(NULL);
    if (!read_quoted(reader, content)) {
        while (!ends_cell(reader, reader->text[reader->offset])) {
            g_string_append_c(content, reader->text[reader->offset++]);
        }
    }
    return (CsvCell){tidy_text(content->str), start, reader->offset};
}

static CsvRow *read_row(CsvReader *reader) {
    CsvRow *row = g_new(CsvRow, 1);
    *row = (CsvRow){g_array_new(FALSE, FALSE, sizeof(CsvCell)), reader->line};
    g_array_set_clear_func(row->cells, cell_clear);
    char next = reader->csv->separator;
    while (next == reader->csv->separator) {
        const CsvCell cell = read_cell(reader);
        g_array_append_val(row->cells, cell);
        next = reader->text[reader->offset];
        reader->offset += next == '\r' && reader->text[reader->offset + 1] == '\n';
        reader->offset += next != '\0';
    }
    reader->line++;
    return row;
}

static bool is_blank(const CsvRow *row) {
    for (guint i = 0; i < row->cells->len; i++) {
        const char *text = csv_text(row, i);
        if (text[strspn(text, " \t\n")] != '\0') {
            return false;
        }
    }
    return true;
}

Csv *csv_parse(const char *text, bool (*is_first)(const CsvRow *row, const void *context),
               const void *context) {
    for (const char *separator = SEPARATORS; *separator != '\0'; separator++) {
        Csv *csv = g_new(Csv, 1);
        *csv = (Csv){LIST_OF(row_free), *separator, 0};
        CsvReader reader = {text, 0, 1, csv};
        while (text[reader.offset] != '\0') {
            CsvRow *row = read_row(&reader);
            if (!is_blank(row) && (csv->rows->len > 0 || is_first(row, context))) {
                g_ptr_array_add(csv->rows, row);
            } else {
                row_free(row);
            }
        }
        if (csv->rows->len > 0) {
            return csv;
        }
        csv_free(csv);
    }
    return NULL;
}

const char *csv_text(const CsvRow *row, int column) {
    const bool exists = column >= 0 && (guint)column < row->cells->len;
    return exists ? g_array_index(row->cells, CsvCell, column).text : "";
}

int csv_column(const CsvRow *row, const char *const *titles) {
    FOR_EACH_TEXT (title, titles) {
        g_autofree char *wanted = loose_key(title);
        for (guint i = 0; i < row->cells->len; i++) {
            g_autofree char *found = loose_key(csv_text(row, i));
            if (g_str_equal(found, wanted)) {
                return (int)i;
            }
        }
    }
    return -1;
}

static bool starts_formula(const char *text) {
    text += strspn(text, " \"");
    return *text != '\0' && strchr("=+-@", *text) != NULL;
}

char *loose_key(const char *text) {
    g_autofree char *shown = printable(text);
    g_autofree char *folded = g_utf8_casefold(shown, -1);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *key = g_string_new(NULL);
    for (const char *cursor = normal; *cursor != '\0'; cursor++) {
        const bool is_guard = *cursor == '\'' && starts_formula(cursor + 1);
        const bool is_padding = *cursor == '0' && key->len == 0 && g_ascii_isdigit(cursor[1]);
        if (!is_guard && !is_padding && !g_ascii_isspace(*cursor)) {
            g_string_append_c(key, *cursor);
        }
    }
    g_string_replace(key, "’", "'", 0);
    return g_string_free(key, FALSE);
}

void csv_append(GString *out, const char *text, char separator) {
    if (strpbrk(text, "\"\r\n") == NULL && strchr(text, separator) == NULL) {
        g_string_append(out, text);
        return;
    }
    g_autoptr(GString) doubled = g_string_new(text);
    g_string_replace(doubled, "\"", "\"\"", 0);
    g_string_append_printf(out, "\"%s\"", doubled->str);
}

/* A spreadsheet set to another language splits at the other separator, even within quotes, so what
 * follows that one is guarded like the start of a cell. */
void csv_append_text(GString *out, const char *text, char separator) {
    const char other = separator == ',' ? ';' : ',';
    g_autofree char *line = g_strdelimit(printable(text), "\n\t", ' ');
    g_autoptr(GString) guarded = g_string_new(NULL);
    for (const char *cursor = line; *cursor != '\0'; cursor++) {
        if ((cursor == line || cursor[-1] == other) && starts_formula(cursor)) {
            g_string_append_c(guarded, '\'');
        }
        g_string_append_c(guarded, *cursor);
    }
    csv_append(out, guarded->str, separator);
}
