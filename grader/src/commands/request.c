#include "commands/request.h"

#include "base/files.h"

static GOptionEntry text_option(const char *name, char letter, char **target, const char *help,
                                const char *value) {
    return (GOptionEntry){name, letter, 0, G_OPTION_ARG_FILENAME, (void *)target, help, value};
}

GOptionEntry exam_option(Request *request) {
    return text_option("exam", 0, &request->exam, "The exam", "NAME");
}

GOptionEntry question_option(Request *request) {
    return text_option("question", 'q', &request->question,
                       "The question, or the start of several ids", "ID");
}

GOptionEntry program_option(Request *request) {
    return text_option("program", 'p', &request->program, "The program", "NAME");
}

void expand_tilde(char **path) {
    if (*path != NULL && g_str_has_prefix(*path, "~/")) {
        g_autofree char *typed = *path;
        *path = join_path(g_get_home_dir(), typed + 2);
    }
}

Selection *parse_request(GStrv words, const char *summary, const GOptionEntry *options,
                         Request *request, GError **error) {
    g_auto(GStrv) operands = NULL;
    if (!parse_command(words, (Syntax){"[DIR]", summary, options, 0, 1}, &operands, error)) {
        return NULL;
    }
    request->path = g_strdup(operands[0]);
    expand_tilde(&request->path);
    return select_work(request, error);
}

Selection *parse_marking_request(GStrv words, const char *summary, bool *is_verbose,
                                 GError **error) {
    g_auto(Request) request = {0};
    gboolean verbose = FALSE;
    const GOptionEntry options[] = {
        exam_option(&request),
        question_option(&request),
        {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "Show all findings, and raw reports",
         NULL},
        {0},
    };
    Selection *selection = parse_request(words, summary, options, &request, error);
    *is_verbose = verbose;
    return selection;
}
