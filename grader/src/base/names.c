#include "base/names.h"

#include "base/list.h"
#include "base/text.h"

#include <glib.h>

bool starts_formula(const char *text) {
    text += strspn(text, " \"");
    return *text != '\0' && strchr("=+-@", *text) != NULL;
}

char *loose_key(const char *text) {
    g_autofree char *shown = printable(text);
    g_autofree char *folded = g_utf8_casefold(shown, -1);
    g_autofree char *normal = g_utf8_normalize(folded, -1, G_NORMALIZE_ALL);
    GString *key = g_string_new(NULL);
    for (const char *cursor = normal; *cursor != '\0'; cursor++) {
        const bool is_guard = *cursor == '\'' && starts_formula(cursor + 1);
        const bool is_padding = *cursor == '0' && key->len == 0 && g_ascii_isdigit(cursor[1]);
        if (!is_guard && !is_padding && !g_ascii_isspace(*cursor)) {
            g_string_append_c(key, *cursor);
        }
    }
    g_string_replace(key, "’", "'", 0);
    return g_string_free(key, FALSE);
}

bool is_loosely(const char *text, const char *other) {
    g_autofree char *first = loose_key(text);
    g_autofree char *second = loose_key(other);
    return g_str_equal(first, second);
}

char *folder_key(const char *name) {
    g_autoptr(GString) kept = g_string_new(name);
    g_string_replace(kept, "amp;", "", 0);
    return loose_key(g_strdelimit(kept->str, "_&<>\"`|':\\/", ' '));
}

char *fold_word(const char *start, const char *end) {
    g_autofree char *lower = g_utf8_casefold(start, end - start);
    g_autofree char *apart = g_utf8_normalize(lower, -1, G_NORMALIZE_ALL);
    GString *bare = g_string_new(NULL);
    for (const char *at = apart; *at != '\0'; at = g_utf8_next_char(at)) {
        if (!g_unichar_ismark(g_utf8_get_char(at))) {
            g_string_append_unichar(bare, g_utf8_get_char(at));
        }
    }
    return g_string_free(bare, FALSE);
}

static GStrv plain_words(const char *name) {
    g_autofree char *plain = g_str_to_ascii(name, "C");
    GStrv words = g_strsplit_set(strchr(plain, '?') == NULL ? plain : name, " _-.,'", -1);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *typed = *word;
        *word = loose_key(typed);
    }
    return words;
}

NameKeys name_keys(const char *name) {
    g_auto(GStrv) words = plain_words(name);
    char *letters = g_strjoinv("", words);
    qsort(words, g_strv_length(words), sizeof *words, compare_texts);
    return (NameKeys){folder_key(name), g_strstrip(g_strjoinv(" ", words)), letters};
}

void name_keys_clear(NameKeys *keys) {
    g_free(keys->spelling);
    g_free(keys->words);
    g_free(keys->letters);
}

static bool is_run_together(const NameKeys *listed, const NameKeys *typed) {
    const char *own = listed->letters;
    const char *other = typed->letters;
    const gsize length = strlen(own);
    for (gsize cut = 0; cut < length && strlen(other) == length && !strchr(typed->words, ' ');
         cut++) {
        if (strncmp(own + cut, other, length - cut) == 0 &&
            strncmp(own, other + length - cut, cut) == 0) {
            return cut == 0 || strchr(listed->words, ' ') != NULL;
        }
    }
    return false;
}

NameMatch match_names(const NameKeys *listed, const NameKeys *typed) {
    if (*typed->spelling != '\0' && g_str_equal(listed->spelling, typed->spelling)) {
        return SAME_SPELLING;
    }
    if (*typed->words != '\0' && g_str_equal(listed->words, typed->words)) {
        return SAME_WORDS;
    }
    return is_run_together(listed, typed) ? SAME_LETTERS : NAMES_DIFFER;
}

/* ---- Spelling ---- */

int edit_distance(const char *a, const char *b) {
    const int rows = (int)strlen(a);
    const int columns = (int)strlen(b);
    g_autofree int *cells = g_new0(int, (gsize)(rows + 1) * (columns + 1));
    int(*steps)[columns + 1] = (void *)cells;
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                steps[i][j] = i + j;
                continue;
            }
            steps[i][j] = MIN(1 + MIN(steps[i - 1][j], steps[i][j - 1]),
                              steps[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                steps[i][j] = MIN(steps[i][j], steps[i - 2][j - 2] + 1);
            }
        }
    }
    return steps[rows][columns];
}
