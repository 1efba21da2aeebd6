#include "similar/phrases.h"

#include "base/error.h"
#include "base/files.h"

enum { PHRASE_LENGTH = 20, LONGEST_SOURCE = 200000 };

typedef struct {
    guint kind;
    guint spelling; /* Of a name; 0 for any other token. */
    int source, line;
} Token;

bool phrases_available(GError **error) {
    g_autofree char *program = g_find_program_in_path("sim_c");
    return program != NULL || set_error(error, "comparing submissions needs the program sim_c; "
                                               "install the package similarity-tester");
}

/* With the option --, sim_c prints "File 3: ..." for each file, "line # = 7, ..." for each line,
 * and " count -> IDF" for each token. */
static void read_line(char *line, Token *place, GArray *tokens) {
    char *arrow = g_strrstr(line, " -> ");
    if (g_str_has_prefix(line, "File ")) {
        place->source = (int)g_ascii_strtoll(line + strlen("File "), NULL, 10);
    } else if (g_str_has_prefix(line, "line # = ")) {
        place->line = (int)g_ascii_strtoll(line + strlen("line # = "), NULL, 10);
    } else if (arrow != NULL) {
        const char *kind = arrow + strlen(" -> ");
        *arrow = '\0';
        const bool is_name = g_str_equal(kind, "IDF") && !g_ascii_isdigit(*g_strchug(line));
        const Token token = {g_str_hash(kind), is_name ? g_str_hash(line) : 0, place->source,
                             place->line};
        if (!g_str_equal(kind, "{") && !g_str_equal(kind, "}")) {
            g_array_append_val(tokens, token);
        }
    }
}

/* A name counts as the distance back to its last use, which renaming does not change. */
static guint32 hash_phrase(const Token *tokens) {
    guint64 hash = 0;
    for (int i = 0; i < PHRASE_LENGTH; i++) {
        int distance = 0;
        for (int j = 0; j < i && tokens[i].spelling != 0; j++) {
            distance = tokens[j].spelling == tokens[i].spelling ? i - j : distance;
        }
        hash = (hash + (guint64)tokens[i].kind * PHRASE_LENGTH + distance) * 0x9E3779B97F4A7C15U;
    }
    return hash >> 32;
}

static GArray *cut_phrases(char *listing) {
    g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Token place = {0};
    for (char *line; (line = strsep(&listing, "\n")) != NULL;) {
        read_line(line, &place, tokens);
    }
    GArray *phrases = g_array_new(FALSE, FALSE, sizeof(Phrase));
    for (guint i = 0; i + PHRASE_LENGTH <= tokens->len; i++) {
        const Token *first = &g_array_index(tokens, Token, i);
        const Token *last = first + PHRASE_LENGTH - 1;
        if (first->source == last->source) {
            const Phrase phrase = {hash_phrase(first), first->source, first->line, last->line};
            g_array_append_val(phrases, phrase);
        }
    }
    return phrases;
}

/* Each file is named by its index, so no name of a student's reaches the command line. */
static bool write_sources(const json_t *sources, const char *folder, GPtrArray *command,
                          GError **error) {
    FOR_EACH_JSON (source, sources) {
        const char *name = get_text(source, "name");
        const char *text = get_text(source, "text");
        if (g_str_has_suffix(name, ".c") || g_str_has_suffix(name, ".h")) {
            char *number = g_strdup_printf("%zu", source_index);
            g_autofree char *path = join_path(folder, number);
            g_ptr_array_add(command, number);
            remove_tree(path); /* Replacing a file, unlike making one, waits for the disk. */
            if (!write_file(path, text, (gssize)MIN(strlen(text), LONGEST_SOURCE), error)) {
                return false;
            }
        }
    }
    return true;
}

GArray *phrases_of(const json_t *sources, const char *folder, GError **error) {
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, g_strdup("sim_c"));
    g_ptr_array_add(command, g_strdup("--"));
    if (!write_sources(sources, folder, command, error)) {
        return NULL;
    }
    if (command->len == 2) {
        return cut_phrases(NULL);
    }
    g_ptr_array_add(command, NULL);
    g_autofree char *listing = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)command->pdata, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL,
                      &status, error) ||
        !g_spawn_check_wait_status(status, error)) {
        g_prefix_error(error, "sim_c failed: ");
        return NULL;
    }
    return cut_phrases(listing);
}
