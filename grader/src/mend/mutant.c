#include "mend/mutant.h"

#include "base/list.h"

static void mutant_free(void *data) {
    Mutant *mutant = data;
    g_free(mutant->key);
    edit_free(mutant->edit);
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

void add_mutant(GPtrArray *mutants, Edit *edit, const char *text, const char *scope, int from,
                int to) {
    const int end = edit->offset + (int)strlen(edit->old_text);
    g_autofree char *plain =
        g_strdup_printf("%s%s%s: %.*s{%s => %s}%.*s", edit->file, scope != NULL ? ", " : "",
                        scope != NULL ? scope : "", edit->offset - from, text + from,
                        edit->old_text, edit->new_text, to - end, text + end);
    squeeze_spaces(plain);
    char *key = g_strdup(plain);
    for (int count = 2; has_key(mutants, key); count++) {
        g_free(key);
        key = g_strdup_printf("%s #%d", plain, count);
    }
    LIST_ADD(mutants, Mutant, key, edit);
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

static void mutate_line(GPtrArray *mutants, const SourceFile *file, int from, const char *line,
                        int start) {
    g_autoptr(GRegex) number = g_regex_new("(?:(?<![\\w)])-)?\\d{1,9}", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(number, line, -1, start, 0, &match, NULL);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int first, end;
        g_match_info_fetch_pos(match, 0, &first, &end);
        g_autofree char *digits = g_match_info_fetch(match, 0);
        char changed[24];
        snprintf(changed, sizeof changed, "%ld", strtol(digits, NULL, 10) + 1);
        Edit *edit =
            edit_new(EDIT_MUTATION, file->name, file->text, from + first, from + end, changed);
        add_mutant(mutants, edit, file->text, NULL, from, from + strlen(line));
    }
}

void mutate_answers(GPtrArray *mutants, const SourceFile *file, const char *template) {
    g_auto(GStrv) given_lines = g_strsplit(template, "\n", -1);
    g_auto(GStrv) lines = g_strsplit(file->text, "\n", -1);
    int offset = 0;
    FOR_EACH_TEXT (line, lines) {
        mutate_line(mutants, file, offset, line, answer_start(line, given_lines));
        offset += strlen(line) + 1;
    }
}
