#include "judge/layout.h"

#include "judge/drawing.h"

char *tidy_lines(const char *text, Spaces spaces) {
    if (spaces == SPACES_ALL) {
        return g_strndup(text, strlen(text) - g_str_has_suffix(text, "\n"));
    }
    GString *tidy = g_string_new(NULL);
    gsize kept = 0;     /* Up to the last character that can be seen, */
    gsize line_end = 0; /* and up to that or the last line break. */
    for (; *text != '\0'; text++) {
        if (*text == '\n') {
            g_string_append(g_string_truncate(tidy, line_end), kept > 0 ? "\n" : "");
        } else {
            g_string_append_c(tidy, *text);
        }
        kept = g_ascii_isspace(*text) ? kept : tidy->len;
        line_end = *text == '\n' ? tidy->len : MAX(line_end, kept);
    }
    return g_string_free(g_string_truncate(tidy, kept), FALSE);
}

static bool have_same_lines(const char *one, const char *other, Standard standard) {
    g_autofree char *these = tidy_lines(one, standard.spaces);
    g_autofree char *those = tidy_lines(other, standard.spaces);
    standard.comparison = COMPARE_EXACT | (standard.comparison & IGNORE_CASE);
    return texts_agree(these, those, standard, &(Places){0});
}

/* Numbers that are only read and printed back may be laid out in any way. The ends of the lines and
 * of the text count if a case is about them alone: its input has more there than its answer. */
Spaces spaces_of_task(const char *const *typed, const char *const *expected, Standard standard) {
    const Standard within = {standard.comparison, .spaces = SPACES_WITHIN_LINES};
    const Standard all = {standard.comparison, .spaces = SPACES_ALL};
    Spaces spaces = SPACES_FREE;
    bool has_words = false;
    for (int i = 0; expected[i] != NULL; i++) {
        if (standard.comparison & (COMPARE_EXACT | COMPARE_NUMBERS_ONLY) ||
            !texts_agree(typed[i], expected[i], standard, &(Places){0})) {
            return SPACES_FREE;
        }
        has_words |= strpbrk(typed[i], G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
        if (!have_same_lines(typed[i], expected[i], within)) {
            spaces = MAX(spaces, SPACES_WITHIN_LINES);
        } else if (strlen(typed[i]) > strlen(expected[i]) &&
                   !have_same_lines(typed[i], expected[i], all)) {
            spaces = SPACES_ALL;
        }
    }
    return has_words ? spaces : SPACES_FREE;
}

bool loses_layout(const char *printed, const char *expected, Standard standard) {
    if (standard.spaces != SPACES_FREE) {
        return texts_agree(printed, expected, standard, &(Places){0}) &&
               !have_same_lines(printed, expected, standard);
    }
    return !(standard.comparison & COMPARE_NUMBERS_ONLY) && loses_shape(printed, expected);
}
