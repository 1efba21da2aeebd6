#include "commands/student/terminal.h"

#include "base/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

int terminal_width(void) {
    struct winsize size = {0};
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 ? size.ws_col : 0;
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
        if (length > 0 && column > margin && column + 1 + length > width) {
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

void print_folded(const char *text) {
    const int width = terminal_width();
    g_autofree char *folded = width > 0 ? fold_lines(text, width) : g_strdup(text);
    fputs(folded, stdout);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *shown = printable(text);
    print_folded(shown);
}
