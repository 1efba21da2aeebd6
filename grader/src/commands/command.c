#include "commands/command.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"
#include "model/remark.h"
#include "sandbox/pool.h"

#include <stdio.h>
#include <unistd.h>

/* GLib reads `-j 8` but not `-j8`, which make has taught everyone. */
static GStrv detach_values(GStrv words) {
    g_autoptr(GStrvBuilder) detached = g_strv_builder_new();
    FOR_EACH_TEXT (word, words) {
        const bool is_joined = g_regex_match_simple("^-[jo].", word, G_REGEX_RAW, 0);
        g_autofree char *start = g_strndup(word, is_joined ? 2 : strlen(word));
        g_strv_builder_add_many(detached, start, is_joined ? word + 2 : NULL, NULL);
    }
    return g_strv_builder_end(detached);
}

bool parse_command(GStrv words, Syntax syntax, GStrv *operands, GError **error) {
    g_autofree char *name = g_strconcat("examiner ", words[0], NULL);
    g_auto(GStrv) rest = detach_values(words);
    g_autoptr(GOptionContext) context = g_option_context_new(syntax.usage);
    g_autoptr(GError) cause = NULL;
    g_set_prgname(name);
    g_option_context_set_summary(context, syntax.summary);
    g_option_context_add_main_entries(context, syntax.options, NULL);
    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        return set_error(error, "%s. See `%s --help`.", cause->message, name);
    }
    GStrv first = rest + 1 + (g_strcmp0(rest[1], "--") == 0);
    if (g_strv_length(first) < syntax.least || g_strv_length(first) > syntax.most) {
        return set_error(
            error,
            "usage: %s [OPTION...] %s\nPut a path that has spaces in quotes. See `%s --help`.",
            name, syntax.usage, name);
    }
    *operands = g_strdupv(first);
    return true;
}

int report_error(const GError *error) {
    g_autofree char *message = printable(error->message);
    fprintf(stderr, "examiner: %s\n", message);
    return is_interruption(error) ? EXIT_INTERRUPTED : EXIT_USAGE;
}

void print_warnings(const GPtrArray *warnings) {
    FOR_EACH (const Remark, warning, warnings) {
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
