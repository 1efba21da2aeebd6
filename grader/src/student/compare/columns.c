#include "student/compare/compare.h"

#include "base/text.h"

#include <stdbool.h>

enum { MOST_ROWS = 40, MOST_LINES = 20, CONTEXT_ROWS = 2, MOST_FOLDS = 6 };

/* The text is borrowed; NULL leaves that side blank. */
typedef struct {
    const char *yours;
    const char *model;
} LinePair;

static char *replaced(const char *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

/* What was typed gets a line of its own, even after a prompt that does not end one. */
static char *with_typed_lines(const char *output) {
    return replaced(output, "(?<=[^\n])" TYPED, "\n" TYPED);
}

char *transcript_of(const char *output) {
    g_autofree char *text = with_typed_lines(output);
    return replaced(text, TYPED, "> ");
}

static GStrv lines_of(const char *output) {
    g_autofree char *colourless = replaced(output, "\x1b\\[[0-9;]*m", "");
    g_autofree char *text = g_strchomp(with_typed_lines(colourless));
    GStrv lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_strchomp(*line);
    }
    return lines;
}

static bool is_printed(const char *line) {
    return line != NULL && !g_str_has_prefix(line, TYPED);
}

static int printed_run(char *const *lines) {
    int count = 0;
    while (count < MOST_ROWS && is_printed(lines[count])) {
        count++;
    }
    return count;
}

/* Whether the next line of `lines` is an extra one: the other side's next line comes later. */
static bool is_extra(char *const *lines, char *const *others) {
    for (int i = printed_run(lines) - 1; i > 0; i--) {
        if (g_strcmp0(lines[i], *others) == 0) {
            return true;
        }
    }
    return false;
}

static bool must_wait(char *const *lines, char *const *others) {
    return *lines == NULL ||
           (g_strcmp0(*lines, *others) != 0 && is_printed(*others) &&
            (!is_printed(*lines) || (is_extra(others, lines) && !is_extra(lines, others))));
}

static GArray *line_up(char *const *yours, char *const *model) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(LinePair));
    while (*yours != NULL || *model != NULL) {
        const LinePair row = {must_wait(yours, model) ? NULL : *yours,
                              must_wait(model, yours) ? NULL : *model};
        g_array_append_val(rows, row);
        yours += row.yours != NULL;
        model += row.model != NULL;
    }
    return rows;
}

static char *cell_of(const char *line) {
    g_autofree char *marked = replaced(line != NULL ? line : "", "^" TYPED, "> ");
    return g_strdelimit(printable(marked), "\t", ' ');
}

/* Appends as many whole words as fit in a column, and returns the rest. */
static const char *append_cell(GString *out, const char *text, int width) {
    const char *end = text;
    for (int used = 0;
         *end != '\0' && (used += 1 + g_unichar_iswide(g_utf8_get_char(end))) <= width;) {
        end = g_utf8_next_char(end);
    }
    const char *space = *end != '\0' && *end != ' ' ? memrchr(text, ' ', end - text) : NULL;
    for (end = space != NULL ? space + 1 : end; text < end; text = g_utf8_next_char(text)) {
        g_string_append_unichar(out, g_utf8_get_char(text));
        width -= 1 + g_unichar_iswide(g_utf8_get_char(text));
    }
    g_string_append_printf(out, "%*s", width, "");
    return text;
}

static void append_row(GString *out, LinePair row, const char *divider, int width) {
    g_autofree char *yours = cell_of(row.yours);
    g_autofree char *model = cell_of(row.model);
    const char *left = yours;
    const char *right = model;
    for (int fold = 0; fold < MOST_FOLDS && (fold == 0 || *left != '\0' || *right != '\0');
         fold++) {
        left = append_cell(out, left, width);
        g_string_append(out, divider);
        right = append_cell(out, right, width);
        while (out->str[out->len - 1] == ' ') {
            g_string_truncate(out, out->len - 1);
        }
        g_string_append_c(out, '\n');
    }
    if (*left != '\0' || *right != '\0') {
        g_string_append(out, "(the rest of this line is cut)\n");
    }
}

static bool differs(LinePair row) {
    return g_strcmp0(row.yours, row.model) != 0;
}

static int count_lines(const GString *text) {
    int lines = 0;
    for (gsize i = 0; i < text->len; i++) {
        lines += text->str[i] == '\n';
    }
    return lines;
}

static void append_rows(GString *out, const GArray *rows, guint first, LinePair last, int width) {
    const guint start = first - MIN(first, CONTEXT_ROWS);
    const int lines_before = count_lines(out);
    guint end = start;
    g_autofree char *rule = g_strnfill(width, '-');
    append_row(out, (LinePair){"yours", "model"}, "   ", width);
    append_row(out, (LinePair){rule, rule}, "   ", width);
    while (end < rows->len && (end <= first || count_lines(out) - lines_before < MOST_LINES)) {
        const LinePair row = g_array_index(rows, LinePair, end++);
        append_row(out, row, differs(row) ? " ! " : " | ", width);
    }
    if (end < rows->len) {
        g_string_append_printf(out, "(%u more lines, and at the end:)\n", rows->len - end);
        append_row(out, last, differs(last) ? " ! " : " | ", width);
    }
}

/* When a program reads makes no difference to what it prints. */
static bool print_the_same(const char *yours, const char *model) {
    g_autofree char *left = replaced(yours, TYPED ".*\n", "");
    g_autofree char *right = replaced(model, TYPED ".*\n", "");
    return g_str_equal(left, right);
}

void append_columns(GString *out, const char *yours, const char *model, int width) {
    g_auto(GStrv) left = lines_of(yours);
    g_auto(GStrv) right = lines_of(model);
    g_autoptr(GArray) rows = line_up(left, right);
    guint first = 0;
    while (first < rows->len && !differs(g_array_index(rows, LinePair, first))) {
        first++;
    }
    if (first == rows->len || print_the_same(yours, model)) {
        g_string_append(out, "Both write the same text.\n");
        return;
    }
    g_string_append_printf(out, "The text first differs at line %u (! differs, > is input):\n\n",
                           first + 1);
    const LinePair last = {left[g_strv_length(left) - 1], right[g_strv_length(right) - 1]};
    append_rows(out, rows, first, last, CLAMP((width - 4) / 2, 20, 80));
}
