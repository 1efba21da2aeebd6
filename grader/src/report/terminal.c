#include "report/terminal.h"

#include "base/list.h"
#include "base/text.h"
#include "sandbox/pool.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

static struct winsize terminal_size(void) {
    struct winsize size = {0};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size : (struct winsize){0};
}

int terminal_width(void) {
    return terminal_size().ws_col;
}

int terminal_height(void) {
    return terminal_size().ws_row;
}

static int screen_width(void) {
    const int width = terminal_width();
    return width > 0 ? width : SCREEN_COLUMNS;
}

static bool can_redraw(void) {
    return isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void show_status(const char *status) {
    if (can_redraw()) {
        printf("\r\x1b[K%s", status);
    }
    fflush(stdout);
}

bool clear_screen(void) {
    fputs(can_redraw() ? "\x1b[H\x1b[2J" : "\n", stdout);
    return can_redraw();
}

static char *without_colours(const char *text) {
    g_auto(GStrv) parts = g_regex_split_simple("\x1b\\[[0-9;]*m", text, 0, 0);
    return g_strjoinv("", parts);
}

static void append_folded(GString *out, const char *line, int width) {
    g_autofree char *plain = without_colours(line);
    const int margin = MIN((int)strspn(plain, " "), width / 2);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    int column = 0;
    for (int i = 0; words[i] != NULL; i++) {
        g_autofree char *word = without_colours(words[i]);
        const int length = (int)g_utf8_strlen(word, -1);
        if (width > 0 && length > 0 && column > margin && column + 1 + length > width) {
            g_string_append_printf(out, "\n%*s", margin, "");
            column = margin;
        } else if (i > 0) {
            g_string_append_c(out, ' ');
            column++;
        }
        g_string_append(out, words[i]);
        column += length;
    }
}

char *fold_lines(const char *text, int width) {
    GString *out = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (int i = 0; lines[i] != NULL; i++) {
        g_string_append(out, i > 0 ? "\n" : "");
        append_folded(out, lines[i], width);
    }
    return g_string_free(out, FALSE);
}

/* A word that is wider than the screen is left whole, for the terminal to wrap. */
static int rows_of_line(const char *line) {
    g_autofree char *plain = without_colours(line);
    return 1 + MAX(0, (int)g_utf8_strlen(plain, -1) - 1) / screen_width();
}

static GStrv folded_lines(const char *text) {
    g_autofree char *folded = fold_lines(text, screen_width());
    if (g_str_has_suffix(folded, "\n") && folded[1] != '\0') {
        folded[strlen(folded) - 1] = '\0';
    }
    return g_strsplit(folded, "\n", -1);
}

int count_rows(const char *text) {
    g_auto(GStrv) lines = folded_lines(text);
    int rows = 0;
    FOR_EACH_TEXT (line, lines) {
        rows += rows_of_line(line);
    }
    return rows;
}

char *fit_text(const char *text, int rows) {
    if (count_rows(text) <= rows || rows < 1) {
        return fold_lines(rows < 1 ? "" : text, screen_width());
    }
    g_auto(GStrv) lines = folded_lines(text);
    guint first = 0; /* The lines from here up to `end` are left out. */
    guint end = g_strv_length(lines);
    int left = rows - 1;
    while (left - rows_of_line(lines[first]) >= (rows - 1) / 2) {
        left -= rows_of_line(lines[first++]);
    }
    while (left >= rows_of_line(lines[end - 1])) {
        left -= rows_of_line(lines[--end]);
    }
    GString *out = g_string_new(NULL);
    for (guint i = 0; lines[i] != NULL; i++) {
        if (i == first) {
            g_string_append(out, "  ");
            add_line(out, MSG_LINES_CUT, DIGITS(end - first));
        } else if (i < first || i >= end) {
            g_string_append_printf(out, "%s\n", lines[i]);
        }
    }
    return g_string_free(out, FALSE);
}

G_GNUC_PRINTF(1, 0) static char *format_safely(const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    return printable(text);
}

void append_safely(GString *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = format_safely(format, arguments);
    va_end(arguments);
    g_string_append(out, text);
}

void append_safe_message(GString *out, MessageId id, const char *const *arguments) {
    g_autofree char *words = message_words(id, arguments);
    append_safely(out, "%s\n", words);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = format_safely(format, arguments);
    va_end(arguments);
    g_autofree char *folded = fold_lines(text, terminal_width());
    fputs(folded, stdout);
}

int report_error(const GError *error) {
    g_autofree char *message = printable(error->message);
    fprintf(stderr, "examiner: %s\n", message);
    return is_interruption(error) ? EXIT_INTERRUPTED : EXIT_USAGE;
}

void print_warnings(const GPtrArray *warnings) {
    FOR_EACH (const Message, warning, warnings) {
        g_autofree char *text = printable(warning->text);
        fprintf(stderr, "Note: %s\n", text);
    }
}

bool wants_colour(void) {
    const char *refusal = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && (refusal == NULL || *refusal == '\0') &&
           g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

enum { BAR_WIDTH = 30, LINE_WIDTH = 60 };

void show_progress(int done, int total) {
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    if (done >= total) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        return;
    }
    char bar[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i < BAR_WIDTH * done / total ? '#' : '-';
    }
    fprintf(stderr, "\rMarking [%s] %d/%d", bar, done, total);
}
