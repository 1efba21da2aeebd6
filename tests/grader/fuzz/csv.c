#include "base/csv.h"
#include "base/encoding.h"
#include "base/list.h"
#include "base/names.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool has_two_cells(const CsvRow *row, const void *context G_GNUC_UNUSED) {
    return row->cells->len > 1;
}

/* Whatever the text, it is written as one cell that starts no formula. */
static void check_written(const char *text) {
    g_autoptr(GString) sheet = g_string_new("first,");
    csv_append_text(sheet, text, ',');
    g_autoptr(Csv) csv = csv_parse(sheet->str, has_two_cells, NULL);
    const CsvRow *row = g_ptr_array_index(csv->rows, 0);
    g_assert(csv->rows->len == 1 && row->cells->len == 2);
    g_assert(strspn(csv_text(row, 1), "=+-@") == 0);
    g_free(loose_key(text));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autofree char *text = size > 0 ? decode_text(data, size) : g_strdup("");
    check_written(text);
    g_autoptr(Csv) csv = csv_parse(text, has_two_cells, NULL);
    if (csv == NULL) {
        return 0;
    }
    gsize end = 0;
    FOR_EACH (const CsvRow, row, csv->rows) {
        for (guint i = 0; i < row->cells->len; i++) {
            const CsvCell *cell = &g_array_index(row->cells, CsvCell, i);
            g_assert(end <= cell->start && cell->start <= cell->end && cell->end <= strlen(text));
            g_assert(g_utf8_validate(cell->text, -1, NULL));
            end = cell->end;
        }
    }
    return 0;
}
