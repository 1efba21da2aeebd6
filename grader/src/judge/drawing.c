#include "judge/drawing.h"

/* A character that can be seen. Empty lines are no rows. */
typedef struct {
    gunichar character;
    int row, column;
} Glyph;

static const Glyph *glyph_at(const GArray *glyphs, guint index) {
    return &g_array_index(glyphs, Glyph, index);
}

static GArray *glyphs_of(const char *text) {
    GArray *glyphs = g_array_new(FALSE, FALSE, sizeof(Glyph));
    for (Glyph glyph = {0}; *text != '\0'; text = g_utf8_next_char(text)) {
        glyph.character = g_utf8_get_char(text);
        if (g_unichar_isgraph(glyph.character)) {
            g_array_append_val(glyphs, glyph);
        }
        if (*text == '\n' && glyphs->len > 0) {
            glyph.row = glyph_at(glyphs, glyphs->len - 1)->row + 1;
        }
        glyph.column = *text == '\n' ? 0 : glyph.column + 1;
    }
    return glyphs;
}

static bool have_same_characters(const GArray *one, const GArray *other) {
    bool are_same = one->len == other->len;
    for (guint i = 0; are_same && i < one->len; i++) {
        are_same = glyph_at(one, i)->character == glyph_at(other, i)->character;
    }
    return are_same;
}

/* These two take lists of one length. */

static bool have_same_rows(const GArray *one, const GArray *other) {
    bool are_same = true;
    for (guint i = 0; are_same && i < one->len; i++) {
        are_same = glyph_at(one, i)->row == glyph_at(other, i)->row;
    }
    return are_same;
}

static bool have_same_columns(const GArray *one, const GArray *other) {
    /* For each column of `one`, that of the other, counted from 1. */
    g_autoptr(GArray) twins = g_array_new(FALSE, TRUE, sizeof(int));
    for (guint i = 0; i < one->len; i++) {
        const guint column = glyph_at(one, i)->column;
        g_array_set_size(twins, MAX(twins->len, column + 1));
        int *twin = &g_array_index(twins, int, column);
        if (*twin != 0 && *twin != glyph_at(other, i)->column + 1) {
            return false;
        }
        *twin = glyph_at(other, i)->column + 1;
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
    g_autoptr(GArray) these = glyphs_of(one);
    g_autoptr(GArray) those = glyphs_of(other);
    return have_same_characters(these, those) && have_same_rows(these, those) &&
           have_same_columns(these, those);
}

static guint count_rows(const GArray *glyphs) {
    return glyphs->len > 0 ? glyph_at(glyphs, glyphs->len - 1)->row + 1 : 0;
}

/* Whether a glyph has another just before it, on its row. */
static bool touches(const GArray *glyphs, guint index) {
    const Glyph *glyph = glyph_at(glyphs, index);
    return index > 0 && glyph[-1].row == glyph->row && glyph[-1].column + 1 == glyph->column;
}

/* Several rows, and not one mark on each. One letter or digit is a mark too, if nothing else is
 * drawn, and it makes both a stroke and a hole. */
static bool is_of_marks(const GArray *glyphs) {
    bool has_alphanumeric = false;
    bool are_alike = true;
    bool has_stroke = false;
    bool has_hole = false;
    for (guint i = 0; i < glyphs->len; i++) {
        const Glyph *glyph = glyph_at(glyphs, i);
        has_alphanumeric |= g_unichar_isalnum(glyph->character);
        are_alike &= glyph->character == glyph_at(glyphs, 0)->character;
        has_stroke |= touches(glyphs, i) && touches(glyphs, i - 1);
        has_hole |= i > 0 && glyph[-1].row == glyph->row && !touches(glyphs, i);
    }
    const guint rows = count_rows(glyphs);
    return rows > 1 && glyphs->len > rows &&
           (!has_alphanumeric || (are_alike && has_stroke && has_hole && rows > 2));
}

/* The lines of a table are not. */
bool is_bar_mark(gunichar mark) {
    const bool draws_box = mark >= 0x2500 && mark < 0x2580;
    return mark == '*' || mark == '#' ||
           (g_unichar_type(mark) == G_UNICODE_OTHER_SYMBOL && !draws_box);
}

/* 1 or -1, if each of the first three rows starts further right, or further left; or else 0. */
static int lean_of(const GArray *glyphs) {
    int starts[3] = {0};
    for (guint i = glyphs->len; i-- > 0;) {
        if (glyph_at(glyphs, i)->row < (int)G_N_ELEMENTS(starts)) {
            starts[glyph_at(glyphs, i)->row] = glyph_at(glyphs, i)->column;
        }
    }
    const int lean = CLAMP(starts[1] - starts[0], -1, 1);
    return lean == CLAMP(starts[2] - starts[1], -1, 1) ? lean : 0;
}

/* Most rows end in a bar of one mark, and those differ in length, as the rules of a banner do not.
 */
static bool is_bar_chart(const GArray *glyphs) {
    guint bars = 0;
    int length = 0;
    int last_length = 0;
    bool differ = false;
    for (guint i = 0; i < glyphs->len; i++) {
        const Glyph *glyph = glyph_at(glyphs, i);
        const gunichar mark = glyph->character;
        const bool goes_on = i > 0 && glyph[-1].row == glyph->row && glyph[-1].character == mark;
        const bool ends_row = i + 1 == glyphs->len || glyph[1].row > glyph->row;
        length = goes_on ? length + 1 : 1;
        if (ends_row && is_bar_mark(mark)) {
            differ |= bars++ > 0 && length != last_length;
            last_length = length;
        }
    }
    return differ && 2 * bars >= count_rows(glyphs);
}

/* Fewer might grow evenly by chance. */
enum { ROWS_OF_TRIANGLE = 4 };

/* Whether each row has so many more items than the last, or fewer; it may turn once, as a diamond
 * does. An item is a number or one letter; or else any character. */
static bool is_triangle(const GArray *glyphs, bool by_character) {
    g_autoptr(GArray) rows = g_array_new(FALSE, TRUE, sizeof(int));
    for (guint i = 0; i < glyphs->len; i++) {
        const Glyph *glyph = glyph_at(glyphs, i);
        const bool starts_item = by_character || !touches(glyphs, i);
        if (!starts_item && g_unichar_isalpha(glyph->character)) {
            return false;
        }
        g_array_set_size(rows, glyph->row + 1);
        g_array_index(rows, int, glyph->row) += starts_item;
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

static bool form_picture(const GArray *glyphs) {
    return is_of_marks(glyphs) || is_bar_chart(glyphs) || is_triangle(glyphs, false) ||
           (lean_of(glyphs) != 0 && is_triangle(glyphs, true));
}

bool is_picture(const char *text) {
    g_autoptr(GArray) glyphs = glyphs_of(text);
    return form_picture(glyphs);
}

static bool keeps_lean(const GArray *found, const GArray *wanted) {
    return is_bar_chart(wanted) || lean_of(wanted) == 0 || lean_of(wanted) == lean_of(found);
}

/* The rest take lists with the same characters. */

/* Whether a row breaks off within what should be one run. */
static bool breaks_run(const GArray *found, const GArray *wanted) {
    bool breaks = false;
    for (guint i = 1; i < wanted->len; i++) {
        breaks |= touches(wanted, i) && g_unichar_isdigit(glyph_at(wanted, i - 1)->character) &&
                  g_unichar_isdigit(glyph_at(wanted, i)->character) &&
                  glyph_at(found, i - 1)->row < glyph_at(found, i)->row;
    }
    return breaks;
}

/* Whether some of the gaps between numbers or letters are closed, and others are not. */
static bool closes_some_gaps(const GArray *found, const GArray *wanted) {
    bool is_seen[2] = {false, false};
    for (guint i = 1; i < wanted->len; i++) {
        const Glyph *glyph = glyph_at(wanted, i);
        if (glyph[-1].row == glyph->row && !touches(wanted, i) &&
            g_unichar_isalnum(glyph[-1].character) && g_unichar_isalnum(glyph->character)) {
            is_seen[touches(found, i)] = true;
        }
    }
    return is_seen[false] && is_seen[true];
}

static bool keeps_picture(const GArray *found, const GArray *wanted) {
    return have_same_rows(found, wanted) &&
           (is_of_marks(wanted) ? have_same_columns(found, wanted)
                                : keeps_lean(found, wanted) && !closes_some_gaps(found, wanted));
}

bool loses_shape(const char *printed, const char *expected) {
    g_autoptr(GArray) wanted = glyphs_of(expected);
    if (count_rows(wanted) < 2) {
        return false;
    }
    g_autoptr(GArray) found = glyphs_of(printed);
    if (!have_same_characters(found, wanted)) {
        return count_rows(found) == count_rows(wanted) && form_picture(wanted) &&
               !keeps_lean(found, wanted);
    }
    return form_picture(wanted) ? !keeps_picture(found, wanted) : breaks_run(found, wanted);
}
