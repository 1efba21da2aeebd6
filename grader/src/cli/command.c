#include "cli/command.h"

#include "base/error.h"
#include "base/files.h"
#include "base/list.h"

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
        set_error(error, "%s. See `%s --help`.", cause->message, name);
        return false;
    }
    GStrv first = rest + 1 + (g_strcmp0(rest[1], "--") == 0);
    if (g_strv_length(first) < syntax.least || g_strv_length(first) > syntax.most) {
        set_error(
            error,
            "usage: %s [OPTION...] %s\nPut a path that has spaces in quotes. See `%s --help`.",
            name, syntax.usage, name);
        return false;
    }
    *operands = g_strdupv(first);
    return true;
}

GOptionEntry text_option(const char *name, char letter, char **target, const char *help,
                         const char *value) {
    return (GOptionEntry){name, letter, 0, G_OPTION_ARG_FILENAME, (void *)target, help, value};
}

GOptionEntry exam_option(WorkRequest *request) {
    return text_option("exam", 0, &request->exam, "The exam", "NAME");
}

GOptionEntry question_option(WorkRequest *request) {
    return text_option("question", 'q', &request->question,
                       "The question, or the start of several ids", "ID");
}

GOptionEntry program_option(WorkRequest *request) {
    return text_option("program", 'p', &request->program, "The program", "NAME");
}

void expand_tilde(char **path) {
    if (*path != NULL && g_str_has_prefix(*path, "~/")) {
        g_autofree char *typed = *path;
        *path = join_path(g_get_home_dir(), typed + 2);
    }
}

Selection *parse_request(GStrv words, const char *summary, const GOptionEntry *options,
                         WorkRequest *request, GError **error) {
    g_auto(GStrv) operands = NULL;
    if (!parse_command(words, (Syntax){"[DIR]", summary, options, 0, 1}, &operands, error)) {
        return NULL;
    }
    request->path = g_strdup(operands[0]);
    expand_tilde(&request->path);
    return select_work(request, error);
}
