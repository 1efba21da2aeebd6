#include "judge/layout.h"

#include "judge/drawing.h"

char *tidy_lines(const char *text, Spaces spaces) {
    GString *tidy = g_string_new(NULL);
    gsize kept = 0;
    for (; *text != '\0'; text++) {
        const bool counts = *text != '\n' && (spaces == SPACES_ALL || !g_ascii_isspace(*text));
        if (*text == '\n') {
            const char *line = tidy->str + kept;
            g_string_truncate(tidy, kept + strspn(line, "\n"));
        }
        if (*text != '\n' || kept > 0) {
            g_string_append_c(tidy, *text);
        }
        kept = counts ? tidy->len : kept;
    }
    return g_string_free(g_string_truncate(tidy, kept), FALSE);
}

static bool have_same_lines(const char *one, const char *other, Standard standard) {
    g_autofree char *these = tidy_lines(one, standard.spaces);
    g_autofree char *those = tidy_lines(other, standard.spaces);
    standard.comparison = COMPARE_EXACT | (standard.comparison & IGNORE_CASE);
    return texts_agree(these, those, standard, &(Places){0});
}

/* Numbers that are only read and printed back may be laid out in any way. Blanks at the end of a
 * line are the task only if the input has some. */
Spaces spaces_of_task(const char *const *typed, const char *const *expected, Standard standard) {
    bool has_words = false;
    bool has_blank_ends = false;
    if (standard.comparison & (COMPARE_EXACT | COMPARE_NUMBERS_ONLY)) {
        return SPACES_FREE;
    }
    for (int i = 0; expected[i] != NULL; i++) {
        if (!texts_agree(typed[i], expected[i], standard, &(Places){0})) {
            return SPACES_FREE;
        }
        has_words |= strpbrk(typed[i], G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
        has_blank_ends |= strstr(typed[i], " \n") != NULL || strstr(typed[i], "\t\n") != NULL;
    }
    for (standard.spaces = SPACES_WITHIN_LINES;
         has_words && standard.spaces <= (has_blank_ends ? SPACES_ALL : SPACES_WITHIN_LINES);
         standard.spaces++) {
        for (int i = 0; expected[i] != NULL; i++) {
            if (!have_same_lines(typed[i], expected[i], standard)) {
                return standard.spaces;
            }
        }
    }
    return SPACES_FREE;
}

bool loses_layout(const char *printed, const char *expected, Standard standard) {
    if (standard.spaces != SPACES_FREE) {
        return texts_agree(printed, expected, standard, &(Places){0}) &&
               !have_same_lines(printed, expected, standard);
    }
    return !(standard.comparison & COMPARE_NUMBERS_ONLY) && loses_shape(printed, expected);
}
