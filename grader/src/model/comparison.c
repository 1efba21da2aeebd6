#include "model/comparison.h"

#include "base/error.h"
#include "base/list.h"
#include "base/text.h"

static const struct {
    const char *pattern;
    Comparison value;
} words[] = {
    {"spacing", COMPARE_SPACING},           {"exact", COMPARE_EXACT},
    {"numeric", COMPARE_NUMERIC},           {"numbers[_-]only", COMPARE_NUMBERS_ONLY},
    {"ignore[_-]prompts", IGNORE_PROMPTS},  {"ignore[_-]case", IGNORE_CASE},
    {"ignore[_-]colou?rs", IGNORE_COLOURS},
};

bool compares_numbers(Comparison comparison) {
    return (comparison & (COMPARE_NUMERIC | COMPARE_NUMBERS_ONLY)) != 0;
}

/* -1 if it has none. */
static int value_of(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        g_autofree char *whole = g_strconcat("^", words[i].pattern, "$", NULL);
        if (g_regex_match_simple(whole, word, G_REGEX_CASELESS, 0)) {
            return (int)words[i].value;
        }
    }
    return -1;
}

bool parse_comparison(const char *text, Comparison *comparison, GError **error) {
    g_auto(GStrv) list = split_list(text);
    int all = list[0] != NULL ? 0 : -1;
    int ways = 0;
    FOR_EACH_TEXT (word, list) {
        const int value = value_of(word);
        all |= value;
        ways += value < IGNORE_PROMPTS;
    }
    if (all < 0 || ways > 1) {
        return set_error(error,
                         "compare must be one of spacing, exact, numeric, numbers_only, with any "
                         "of ignore_prompts, ignore_case, ignore_colours, not \"%s\"",
                         text);
    }
    *comparison = all;
    return true;
}
