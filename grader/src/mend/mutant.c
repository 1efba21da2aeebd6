#include "mend/mutant.h"

#include "base/list.h"

static void mutant_free(void *data) {
    Mutant *mutant = data;
    g_free(mutant->key);
    g_free(mutant->replacement);
    g_free(mutant);
}

GPtrArray *mutants_new(void) {
    return g_ptr_array_new_with_free_func(mutant_free);
}

static void squeeze_spaces(char *text) {
    char *kept = text;
    for (const char *at = text; *at != '\0'; at++) {
        if (!g_ascii_isspace(at[0]) || !g_ascii_isspace(at[1])) {
            *kept++ = g_ascii_isspace(*at) ? ' ' : *at;
        }
    }
    *kept = '\0';
}

static bool has_key(const GPtrArray *mutants, const char *key) {
    FOR_EACH (const Mutant, mutant, mutants) {
        if (g_str_equal(mutant->key, key)) {
            return true;
        }
    }
    return false;
}

void add_mutant(GPtrArray *mutants, Mutant change, const char *scope, int from, int to) {
    const char *text = change.file->text;
    g_autofree char *key = g_strdup_printf(
        "%s%s%s: %.*s{%.*s => %s}%.*s", change.file->name, scope != NULL ? ", " : "",
        scope != NULL ? scope : "", change.offset - from, text + from, change.end - change.offset,
        text + change.offset, change.replacement, to - change.end, text + change.end);
    squeeze_spaces(key);
    change.key = g_strdup(key);
    for (int count = 2; has_key(mutants, change.key); count++) {
        g_free(change.key);
        change.key = g_strdup_printf("%s #%d", key, count);
    }
    change.replacement = g_strdup(change.replacement);
    g_ptr_array_add(mutants, g_memdup2(&change, sizeof change));
}

char *mutant_text(const Mutant *mutant) {
    const char *text = mutant->file->text;
    return g_strdup_printf("%.*s%s%s", mutant->offset, text, mutant->replacement,
                           text + mutant->end);
}

/* How much of a line's start is also the start of `given`, spacing aside. */
static int shared_start(const char *line, const char *given) {
    const char *at = line;
    for (;; at++, given++) {
        at += strspn(at, " \t");
        given += strspn(given, " \t");
        if (*at != *given || *at == '\0') {
            return at - line;
        }
    }
}

/* Where the answer starts, after the label or comment that the template supplies. */
static int answer_start(const char *line, char **given_lines) {
    int start = line[strspn(line, " \t")] == '#' ? strlen(line) : 0;
    FOR_EACH_TEXT (given, given_lines) {
        start = MAX(start, shared_start(line, given));
    }
    return start;
}

static void mutate_line(GPtrArray *mutants, Mutant place, const char *line, int start) {
    g_autoptr(GRegex) number = g_regex_new("(?:(?<![\\w)])-)?\\d{1,9}", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const int from = place.offset;
    g_regex_match_full(number, line, -1, start, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int first, end;
        g_match_info_fetch_pos(match, 0, &first, &end);
        g_autofree char *digits = g_match_info_fetch(match, 0);
        char changed[24];
        snprintf(changed, sizeof changed, "%ld", strtol(digits, NULL, 10) + 1);
        const Mutant change = {NULL, place.file, place.line, from + first, from + end, changed};
        add_mutant(mutants, change, NULL, from, from + strlen(line));
    }
}

void mutate_answers(GPtrArray *mutants, const SourceFile *file, const char *template) {
    g_auto(GStrv) given_lines = g_strsplit(template, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    Mutant place = {.file = file, .line = 1};
    FOR_EACH_TEXT (line, lines) {
        mutate_line(mutants, place, line, answer_start(line, given_lines));
        place.offset += strlen(line) + 1;
        place.line++;
    }
}
