#include "judge/drawn_part.h"

#include "base/list.h"
#include "judge/drawing.h"
#include "judge/layout.h"

static bool has_own_words(const Lexicon *lexicon, const Example *example, const char *text) {
    g_autoptr(GArray) atoms = cut_atoms(lexicon->texts, text);
    return has_foreign(lexicon, example, atoms);
}

/* Leaves out each line that has words of the program's own; or only its label, up to a colon. */
static void append_unsaid(GString *drawn, const Lexicon *lexicon, const Example *example,
                          const char *text) {
    for (const char *end; *text != '\0'; text = end) {
        end = text + strcspn(text, "\n");
        end += *end != '\0';
        g_autofree char *line = g_strndup(text, end - text);
        const char *rest = line;
        if (has_own_words(lexicon, example, line)) {
            const char *colon = strstr(line, ": ");
            rest = colon != NULL && !has_own_words(lexicon, example, colon) ? colon + 2 : "";
        }
        g_string_append(drawn, rest);
    }
}

/* All that comes before the first read goes with its words, such as the frame of a banner. */
static GString *drawn_part(const Lexicon *lexicon, const Transcript *transcript) {
    const Example *example = transcript->example;
    g_auto(GStrv) turns = g_strsplit(transcript->printed, READ_SIGN, -1);
    GString *drawn = g_string_new(NULL);
    for (int i = 0; turns[i] != NULL; i++) {
        const bool is_last = turns[i + 1] == NULL;
        if (is_last && lexicon->standard.comparison & COMPARE_EXACT) {
            g_string_append(drawn, turns[i]);
        } else if (is_last || i > 0 || !has_own_words(lexicon, example, turns[i])) {
            append_unsaid(drawn, lexicon, example, turns[i]);
        }
    }
    return drawn;
}

/* The first mark of one text that the other lacks, and that was not typed; or NULL. */
static const char *mark_missing_from(const Lexicon *lexicon, const Example *example,
                                     const char *text, const char *other) {
    g_autoptr(GArray) atoms = cut_atoms(lexicon->texts, text);
    FOR_EACH_ATOM (atom, atoms) {
        if (atom->kind == ATOM_MARK && strstr(other, atom->text) == NULL) {
            return g_hash_table_contains(example->typed_keys, atom->key) ? NULL : atom->text;
        }
    }
    return NULL;
}

/* A mark that another case expects is another answer. */
static bool is_same_with_any_mark(const Lexicon *lexicon, const Example *example, GString *drawn) {
    const char *used = mark_missing_from(lexicon, example, drawn->str, example->output);
    const char *wanted = mark_missing_from(lexicon, example, example->output, drawn->str);
    if (used != NULL && wanted != NULL && !g_hash_table_contains(lexicon->vocabulary, used)) {
        g_string_replace(drawn, used, wanted, 0);
    }
    return is_same_picture(drawn->str, example->output);
}

/* Without the empty lines at either end, unless those are the task. */
static char *without_margins(const char *text, Spaces spaces) {
    if (spaces == SPACES_ALL) {
        return g_strdup(text);
    }
    text += strspn(text, "\n");
    gsize length = strlen(text);
    while (length > 0 && text[length - 1] == '\n') {
        length--;
    }
    return g_strndup(text, length);
}

bool is_right_drawing(const Lexicon *lexicon, const Transcript *transcript) {
    const Standard standard = lexicon->standard;
    g_autoptr(GString) drawn = drawn_part(lexicon, transcript);
    g_autofree char *printed = without_margins(drawn->str, standard.spaces);
    g_autofree char *expected = without_margins(transcript->example->output, standard.spaces);
    return (texts_agree(printed, expected, standard, &(Places){0}) &&
            !loses_layout(printed, expected, standard)) ||
           (!(standard.comparison & COMPARE_EXACT) && standard.spaces == SPACES_FREE &&
            is_same_with_any_mark(lexicon, transcript->example, drawn));
}

bool keeps_layout(const Lexicon *lexicon, const Transcript *transcript) {
    g_autoptr(GString) drawn = drawn_part(lexicon, transcript);
    return !loses_layout(drawn->str, transcript->example->output, lexicon->standard);
}
