#include "exam/catalog.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/list.h"
#include "csource/source.h"
#include "host/commands.h"

#define STARTERS                                                                                   \
    "fork vfork forkpty popen posix_spawn posix_spawnp system execl execle execlp execv execve "   \
    "execvp execvpe pthread_create thrd_create kill killpg sigqueue"

/* Lexing every file would slow every command, so only those with a likely word are read. */
static void add_sources(GPtrArray *sources, const GRegex *likely, char *folder) {
    g_auto(GStrv) names = list_folder(folder);
    FOR_EACH_TEXT (name, names) {
        g_autofree char *path = join_path(folder, name);
        g_autofree char *bytes = NULL;
        if (has_c_suffix(name) && g_file_get_contents(path, &bytes, NULL, NULL) &&
            !strstr(bytes, "judge.h") && g_regex_match(likely, bytes, 0, NULL)) {
            g_autofree char *text = decode_text(bytes, strlen(bytes));
            g_ptr_array_add(sources, source_parse(text));
        }
    }
    g_free(folder);
}

static bool is_cosmetic_call(const GPtrArray *tokens, int name) {
    const Token *argument = nth_token(tokens, name + 2);
    g_autofree char *command =
        argument != NULL && argument->kind == TOKEN_STRING
            ? g_strndup(argument->text + 1, strcspn(argument->text + 1, "\""))
            : NULL;
    return token_is(nth_token(tokens, name), "system") && command != NULL &&
           token_is(nth_token(tokens, name + 3), ")") && is_cosmetic_command(command);
}

static bool is_defined(const GPtrArray *sources, const char *name) {
    FOR_EACH (const Source, source, sources) {
        if (source_definition(source, name) != NULL) {
            return true;
        }
    }
    return false;
}

static bool starts_any(const GPtrArray *sources, const GPtrArray *tokens) {
    FOR_EACH (const Token, token, tokens) {
        const int index = (int)token_index;
        g_autoptr(GPtrArray) words = token->kind == TOKEN_DIRECTIVE ? lex_directive(token) : NULL;
        if (words != NULL
                ? starts_any(sources, words)
                : token_among(token, STARTERS) && token_is(nth_token(tokens, index + 1), "(") &&
                      !token_among(nth_token(tokens, index - 1), ". ->") &&
                      !is_cosmetic_call(tokens, index) && !is_defined(sources, token->text)) {
            return true;
        }
    }
    return false;
}

bool uses_processes(const Exam *exam) {
    g_autofree char *words = g_strdelimit(g_strdup("\\b(" STARTERS ")\\s*\\("), " ", '|');
    g_autoptr(GRegex) likely = g_regex_new(words, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GPtrArray) sources = LIST_OF(source_free);
    add_sources(sources, likely, exam_path(exam, "reference", NULL));
    add_sources(sources, likely, exam_path(exam, "tests", NULL));
    add_sources(sources, likely, exam_path(exam, "tests", "fixtures"));
    add_sources(sources, likely, exam_blank_path(exam, "given"));
    FOR_EACH (const Source, source, sources) {
        if (starts_any(sources, source->tokens)) {
            return true;
        }
    }
    return false;
}
