#include "diagnosis/value_table.h"

#include "model/message.h"

enum {
    TABLE_WIDTH = 78,
    GAP = 2,
    NARROWEST = 9,
    LONGEST_SHORT = 20,
    LONGEST_CONSTANT = 56,
    MOST_CONSTANTS = 10,
    DEEPEST = 8
};

void named_value_free(NamedValue *value) {
    g_free(value->text);
    g_free(value);
}

void value_row_free(ValueRow *row) {
    g_free(row->label);
    g_free(row);
}

bool values_equal(const GPtrArray *a, const GPtrArray *b) {
    bool are_equal = a->len == b->len;
    for (guint i = 0; are_equal && i < a->len; i++) {
        are_equal = g_str_equal(((const NamedValue *)a->pdata[i])->text,
                                ((const NamedValue *)b->pdata[i])->text);
    }
    return are_equal;
}

static int width_of(const char *text) {
    return (int)g_utf8_strlen(text, -1);
}

static char *clipped(const char *text, int width) {
    g_autofree char *start = g_utf8_substring(text, 0, CLAMP(width - 3, 0, width_of(text)));
    return width_of(text) <= width ? g_strdup(text) : g_strconcat(start, "...", NULL);
}

static int compare_ranks(const void *a, const void *b) {
    return (*(const NamedValue *const *)a)->rank - (*(const NamedValue *const *)b)->rank;
}

char *list_values(const GPtrArray *values, bool short_ones_only) {
    g_autoptr(GPtrArray) items = LIST_OF(g_free);
    FOR_EACH (const NamedValue, value, values) {
        g_autofree char *text = clipped(value->text, LONGEST_CONSTANT);
        if (items->len < MOST_CONSTANTS && (!short_ones_only || width_of(text) <= LONGEST_SHORT)) {
            g_ptr_array_add(items, g_strconcat(value->name, " = ", text, NULL));
        }
    }
    return names_joined(items, short_ones_only ? ", " : "\n");
}

/* ---- What changes in a value that is too long to show ---- */

/* Each innermost part of "{{1, 2}, {3, 4}}", as "[1][0] = 3"; a member goes by its name. */
static GPtrArray *parts_of(const char *text) {
    GPtrArray *parts = LIST_OF(g_free);
    char *steps[DEEPEST] = {NULL};
    int counts[DEEPEST] = {0};
    int depth = 0;
    for (const char *at = text; *at != '\0' && depth >= 0 && depth < DEEPEST - 1;) {
        const size_t length =
            *at == '"' || *at == '\'' ? 1 + strcspn(at + 1, (char[]){*at, '\0'}) : 0;
        const size_t word = length + strcspn(at + length, "{},=");
        if (*at == '{' || *at == ',') {
            depth += *at == '{';
            counts[depth] = *at == '{' ? 0 : counts[depth] + 1;
            g_free(steps[depth]);
            steps[depth] = g_strdup_printf("[%d]", counts[depth]);
        } else if (word > 0 && at[word] == '=') {
            g_free(steps[depth]);
            steps[depth] = g_strdup_printf(".%.*s", (int)word - 1, at);
        } else if (word > 0 && *at != ' ') {
            GString *part = g_string_new(NULL);
            for (int i = 1; i <= depth; i++) {
                g_string_append(part, steps[i]);
            }
            g_string_append_printf(part, "%s%.*s", depth > 0 ? " = " : "", (int)word, at);
            g_ptr_array_add(parts, g_string_free(part, FALSE));
        }
        depth -= *at == '}';
        at += word > 0 ? word : 1;
        at += strspn(at, " ");
    }
    for (int i = 0; i < DEEPEST; i++) {
        g_free(steps[i]);
    }
    return parts;
}

static char *changes_between(const char *before, const char *after) {
    g_autoptr(GPtrArray) old = parts_of(before);
    g_autoptr(GPtrArray) new = parts_of(after);
    g_autoptr(GPtrArray) changes = LIST_OF(g_free);
    FOR_EACH (const char, part, new) {
        if (part_index >= old->len || !g_str_equal(part, old->pdata[part_index])) {
            names_add(changes, part);
        }
    }
    return g_str_equal(before, after) ? WORDS(MSG_UNCHANGED)
           : changes->len > 0         ? names_joined(changes, ", ")
                                      : g_strdup(after);
}

/* ---- Columns ---- */

typedef struct {
    const char *title;
    GPtrArray *cells; /* A string for each row. */
    int width;
    bool shows_changes;
} TableColumn;

static void column_free(TableColumn *column) {
    g_ptr_array_unref(column->cells);
    g_free(column);
}

static TableColumn *add_column(GPtrArray *columns, const char *title) {
    return LIST_ADD(columns, TableColumn, title, LIST_OF(g_free), .width = 0);
}

static void measure(TableColumn *column, const GPtrArray *rows) {
    column->width = width_of(column->title);
    FOR_EACH (const ValueRow, row, rows) {
        const char *cell = column->cells->pdata[row_index];
        const bool is_first_of_changes = column->shows_changes && *cell == '{';
        column->width =
            MAX(column->width, row->is_left_out      ? 0
                               : is_first_of_changes ? MIN(width_of(cell), 2 * NARROWEST)
                                                     : width_of(cell));
    }
}

static void show_changes(TableColumn *column, const GPtrArray *rows) {
    g_autofree char *before = NULL;
    FOR_EACH (char, cell, column->cells) {
        if (*cell == '{') {
            column->cells->pdata[cell_index] =
                before != NULL ? changes_between(before, cell) : g_strdup(cell);
            g_free(before);
            before = cell;
        }
    }
    column->shows_changes = true;
    measure(column, rows);
}

/* The widest column gives way: first by showing only what changes, then by being cut. */
static void fit(GPtrArray *columns, const GPtrArray *rows) {
    for (;;) {
        int total = -GAP;
        TableColumn *widest = columns->pdata[0];
        FOR_EACH (TableColumn, column, columns) {
            total += column->width + GAP;
            widest = column->width > widest->width ? column : widest;
        }
        if (total <= TABLE_WIDTH) {
            return;
        }
        if (!widest->shows_changes && widest->width > 3 * NARROWEST) {
            show_changes(widest, rows);
        } else if (widest->width > NARROWEST) {
            widest->width--;
        } else {
            g_ptr_array_remove_index(columns, columns->len - 2);
        }
    }
}

static const NamedValue *value_in(const ValueRow *row, const char *name) {
    const NamedValue *found = NULL;
    FOR_EACH (const NamedValue, value, row->values) {
        found = g_str_equal(value->name, name) ? value : found;
    }
    return found;
}

/* The first NamedValue of each name. */
static GPtrArray *variables_of(const GPtrArray *rows) {
    GPtrArray *firsts = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const ValueRow, row, rows) {
        FOR_EACH (NamedValue, value, row->values) {
            if (g_hash_table_add(seen, (char *)value->name)) {
                g_ptr_array_add(firsts, value);
            }
        }
    }
    g_ptr_array_sort(firsts, compare_ranks);
    return firsts;
}

static bool is_constant(const NamedValue *first, const GPtrArray *rows) {
    guint count = 0;
    FOR_EACH (const ValueRow, row, rows) {
        const NamedValue *value = value_in(row, first->name);
        if (value != NULL && !g_str_equal(value->text, first->text)) {
            return false;
        }
        count += value != NULL;
    }
    return count == rows->len || first->scope != SCOPE_LOCAL;
}

static void append_cells(GString *out, const GPtrArray *columns, int row) {
    g_autoptr(GString) line = g_string_new(NULL);
    FOR_EACH (const TableColumn, column, columns) {
        g_autofree char *cell =
            clipped(row < 0 ? column->title : column->cells->pdata[row], column->width);
        g_string_append_printf(line, "%s%*s", cell, column->width - width_of(cell) + GAP, "");
    }
    g_string_append_printf(out, "%s\n", g_strchomp(line->str));
}

/* As many to a line as fit. */
static void append_constants(GString *out, const GPtrArray *constants) {
    g_autofree char *list = list_values(constants, false);
    g_auto(GStrv) items = g_strsplit(list, "\n", -1);
    g_autoptr(GString) line = g_string_new(fixed_words(MSG_THROUGHOUT));
    FOR_EACH_TEXT (item, items) {
        if (width_of(line->str) + width_of(item) + GAP > TABLE_WIDTH) {
            g_string_append_printf(out, "%s\n", line->str);
            g_string_assign(line, " ");
        }
        g_string_append_printf(line, " %s%s", item, item_cursor[1] != NULL ? "," : "");
    }
    g_string_append_printf(out, "%s%s\n", items[0] != NULL ? line->str : "",
                           items[0] != NULL ? "\n" : "");
}

/* Those that never change go to `constants` instead, but for globals. */
static GPtrArray *columns_of(const GPtrArray *rows, GPtrArray *constants) {
    GPtrArray *columns = LIST_OF(column_free);
    TableColumn *lines = add_column(columns, fixed_words(MSG_COLUMN_LINE));
    TableColumn *labels = add_column(columns, fixed_words(MSG_COLUMN_WHEN));
    g_autoptr(GPtrArray) variables = variables_of(rows);
    FOR_EACH (NamedValue, variable, variables) {
        TableColumn *column =
            is_constant(variable, rows) ? NULL : add_column(columns, variable->name);
        for (guint i = 0; column != NULL && i < rows->len; i++) {
            const NamedValue *value = value_in(rows->pdata[i], variable->name);
            g_ptr_array_add(column->cells, g_strdup(value != NULL ? value->text : ""));
        }
        if (column == NULL && variable->scope != SCOPE_GLOBAL) {
            g_ptr_array_add(constants, variable);
        }
    }
    TableColumn *results = add_column(columns, "");
    FOR_EACH (const ValueRow, row, rows) {
        g_ptr_array_add(lines->cells, g_strdup(row->line > 0 ? DIGITS(row->line) : ""));
        g_ptr_array_add(labels->cells, g_strdup(row->label));
        g_ptr_array_add(results->cells, g_strdup(row->result));
        results->title = *row->result != '\0' ? fixed_words(MSG_COLUMN_RESULT) : results->title;
    }
    FOR_EACH (TableColumn, column, columns) {
        measure(column, rows);
    }
    return columns;
}

void append_value_table(GString *out, const GPtrArray *rows) {
    g_autoptr(GPtrArray) constants = g_ptr_array_new();
    g_autoptr(GPtrArray) columns = columns_of(rows, constants);
    const guint wanted = columns->len;
    fit(columns, rows);
    const gsize start = out->len;
    append_constants(out, constants);
    append_cells(out, columns, -1);
    FOR_EACH (const ValueRow, row, rows) {
        if (!row->is_left_out) {
            append_cells(out, columns, (int)row_index);
        } else if (!g_str_has_suffix(out->str, "\n...\n")) {
            g_string_append(out, "...\n");
        }
    }
    g_string_append_c(out, '\n');
    if (g_regex_match_simple("[ {]\\?[ ,}\n]", out->str + start, 0, 0)) {
        add_line(out, MSG_UNSET_LEGEND);
    }
    if (columns->len < wanted) {
        add_line(out, MSG_COLUMNS_LEFT_OUT, DIGITS(wanted - columns->len));
    }
}
