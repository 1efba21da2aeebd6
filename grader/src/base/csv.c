#include "base/csv.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/list.h"
#include "base/names.h"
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
                csv->open_quote =
                    csv->rows->len > 0 ? csv->open_quote : 0; /* A title may have one. */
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

char *csv_title(const CsvRow *row, int column) {
    g_autofree char *plain = g_str_to_ascii(csv_text(row, column), "C");
    GString *letters = g_string_new(NULL);
    for (const char *letter = plain; *letter != '\0'; letter++) {
        if (g_ascii_isalnum(*letter) || strchr("%+=", *letter) != NULL) {
            g_string_append_c(letters, g_ascii_tolower(*letter));
        }
    }
    return g_string_free(letters, FALSE);
}

int csv_column(const CsvRow *row, const char *const *titles) {
    FOR_EACH_TEXT (wanted, titles) {
        for (int column = 0; column < (int)row->cells->len; column++) {
            g_autofree char *title = csv_title(row, column);
            if (g_str_equal(title, wanted)) {
                return column;
            }
        }
    }
    return -1;
}

bool csv_check_quotes(const Csv *csv, const char *path, GError **error) {
    return csv->open_quote == 0 ||
           set_error(error, "%s:%d: a quote (\") is opened and not closed", path, csv->open_quote);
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
