#include "judge/drawing.h"

#include <glib.h>

/* A character that can be seen. Empty lines are no rows. */
typedef struct {
    gunichar character;
    int row, column;
} Cell;

static const Cell *cell_at(const GArray *cells, guint index) {
    return &g_array_index(cells, Cell, index);
}

static GArray *cells_of(const char *text) {
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    for (Cell cell = {0}; *text != '\0'; text = g_utf8_next_char(text)) {
        cell.character = g_utf8_get_char(text);
        if (g_unichar_isgraph(cell.character)) {
            g_array_append_val(cells, cell);
        }
        if (*text == '\n' && cells->len > 0) {
            cell.row = cell_at(cells, cells->len - 1)->row + 1;
        }
        cell.column = *text == '\n' ? 0 : cell.column + 1;
    }
    return cells;
}

static bool have_same_characters(const GArray *one, const GArray *other) {
    bool are_same = one->len == other->len;
    for (guint i = 0; are_same && i < one->len; i++) {
        are_same = cell_at(one, i)->character == cell_at(other, i)->character;
    }
    return are_same;
}

/* These two take lists of one length. */

static bool have_same_rows(const GArray *one, const GArray *other) {
    bool are_same = true;
    for (guint i = 0; are_same && i < one->len; i++) {
        are_same = cell_at(one, i)->row == cell_at(other, i)->row;
    }
    return are_same;
}

static bool have_same_columns(const GArray *one, const GArray *other) {
    g_autoptr(GArray) twins =
        g_array_new(FALSE, TRUE, sizeof(int)); /* From 1, for each of `one`. */
    for (guint i = 0; i < one->len; i++) {
        const guint column = cell_at(one, i)->column;
        g_array_set_size(twins, MAX(twins->len, column + 1));
        int *twin = &g_array_index(twins, int, column);
        if (*twin != 0 && *twin != cell_at(other, i)->column + 1) {
            return false;
        }
        *twin = cell_at(other, i)->column + 1;
    }
    int last = 0;
    for (guint i = 0; i < twins->len; i++) {
        const int twin = g_array_index(twins, int, i);
        if (twin != 0 && twin <= last) {
            return false;
        }
        last = MAX(last, twin);
    }
    return true;
}

bool is_same_picture(const char *one, const char *other) {
    g_autoptr(GArray) these = cells_of(one);
    g_autoptr(GArray) those = cells_of(other);
    return have_same_characters(these, those) && have_same_rows(these, those) &&
           have_same_columns(these, those);
}

/* Several rows, and not one mark on each, with no letter and no digit. */
static bool is_of_marks(const GArray *cells) {
    for (guint i = 0; i < cells->len; i++) {
        if (g_unichar_isalnum(cell_at(cells, i)->character)) {
            return false;
        }
    }
    const guint rows = cells->len > 0 ? cell_at(cells, cells->len - 1)->row + 1 : 0;
    return rows > 1 && cells->len > rows;
}

/* Fewer might grow evenly by chance. */
enum { ROWS_OF_TRIANGLE = 4 };

/* Whether each row has so many more items than the last, or fewer; it may turn once, as a diamond
 * does. An item is a number or one letter. */
static bool is_triangle(const GArray *cells) {
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(int));
    for (guint i = 0; i < cells->len; i++) {
        const Cell *cell = cell_at(cells, i);
        const bool starts_item =
            i == 0 || cell[-1].row < cell->row || cell[-1].column + 1 < cell->column;
        if (!starts_item && g_unichar_isalpha(cell->character)) {
            return false;
        }
        g_array_set_size(rows, cell->row + 1);
        g_array_index(rows, int, cell->row) += starts_item;
    }
    const int *items = (const int *)(void *)rows->data;
    int turns = 0;
    for (guint row = 2; row < rows->len; row++) {
        const int growth = items[row] - items[row - 1];
        const int before = items[row - 1] - items[row - 2];
        turns += growth != before;
        if (growth == 0 || ABS(growth) != ABS(before) || turns > 1) {
            return false;
        }
    }
    return rows->len >= ROWS_OF_TRIANGLE + (guint)turns;
}

/* 1 or -1, if each of the first three rows starts further right, or further left; or else 0. */
static int lean_of(const GArray *cells) {
    int starts[3] = {0};
    for (guint i = cells->len; i-- > 0;) {
        if (cell_at(cells, i)->row < (int)G_N_ELEMENTS(starts)) {
            starts[cell_at(cells, i)->row] = cell_at(cells, i)->column;
        }
    }
    const int lean = CLAMP(starts[1] - starts[0], -1, 1);
    return lean == CLAMP(starts[2] - starts[1], -1, 1) ? lean : 0;
}

bool is_picture(const char *text) {
    g_autoptr(GArray) cells = cells_of(text);
    return is_of_marks(cells) || is_triangle(cells);
}

bool loses_shape(const char *printed, const char *expected) {
    if (!is_picture(expected)) {
        return false;
    }
    g_autoptr(GArray) wanted = cells_of(expected);
    const int lean = lean_of(wanted);
    g_autoptr(GArray) found = cells_of(printed);
    return have_same_characters(found, wanted) &&
           !(have_same_rows(found, wanted) &&
             (is_of_marks(wanted) ? have_same_columns(found, wanted)
                                  : lean == 0 || lean == lean_of(found)));
}
