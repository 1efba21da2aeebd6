/* Patterns, which ignore letter case; numbers, sums and displays. */
#include "sheet_parser.h"

static const GRegex *compiled(const Parser *parser, const char *pattern) {
    GRegex *regex = g_hash_table_lookup(parser->patterns, pattern);
    if (regex == NULL) {
        regex = g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL);
        g_hash_table_insert(parser->patterns, (void *)pattern, regex);
    }
    return regex;
}

bool matches(const Parser *parser, const char *pattern, const char *text) {
    return g_regex_match(compiled(parser, pattern), text, 0, NULL);
}

char *capture(const Parser *parser, const char *pattern, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(compiled(parser, pattern), text, 0, &match) ? g_match_info_fetch(match, 1)
                                                                     : NULL;
}

void rewrite(const Parser *parser, char **text, const char *pattern, const char *with) {
    char *result = g_regex_replace(compiled(parser, pattern), *text, -1, 0, with, 0, NULL);
    if (result != NULL) {
        g_free(*text);
        *text = result;
    }
}

char *plain_line(const Parser *parser, const char *line) {
    char *text = g_utf8_normalize(line, -1, G_NORMALIZE_NFKC);
    rewrite(parser, &text, "→|⇒|->|=>", "=");
    rewrite(parser, &text, "[\\p{Pd}−]", "-");
    rewrite(parser, &text, "[“”«»‘’]", "\"");
    rewrite(parser, &text, "[│┃¦║]", "|");
    rewrite(parser, &text, "\\\\n|<br */?>|[↵⏎]", " ");
    rewrite(parser, &text, "\\*\\*|__|[`\\\\]|\\s(#|// *(?!v\\b|fin\\b)[a-z]).*", "");
    rewrite(parser, &text, "^\"([^\"]*)\"[\\s;,]*$", "\\1");
    return text;
}

char *without_remarks(const Parser *parser, const char *line) {
    char *text = g_strdup(line);
    rewrite(parser, &text,
            "(?<=[0-9\"]) *\\((?!(?:\\W*" DISPLAY_ITEM ")+\\W*\\)|[-0-9. ]*\\))"
            "(?:[^()|]|\\([^()|]*\\))*\\)",
            " ");
    return text;
}

bool read_number(const Parser *parser, const char *text, int *value) {
    g_autofree char *number =
        capture(parser, "^[\\s?\"'(*]*([+-]? *0*[0-9]{1,9})(?:[.,]0*)?[\\s?\"')*]*$", text);
    if (number != NULL) {
        rewrite(parser, &number, " ", "");
        *value = (int)g_ascii_strtoll(number, NULL, 10);
    }
    return number != NULL;
}

/* Arithmetic, multiplied out. `count` is negative for what cannot be read or is too large. */
typedef struct {
    int terms[SHEET_MOST_ITEMS];
    int count;
} Sum;

static void add_term(Sum *sum, gint64 term) {
    if (sum->count < 0 || sum->count == SHEET_MOST_ITEMS || ABS(term) > G_MAXINT) {
        sum->count = -1;
    } else if (term != 0) {
        sum->terms[sum->count++] = (int)term;
    }
}

static void add_product(Sum *sum, Sum left, Sum right) {
    sum->count = left.count < 0 || right.count < 0 ? -1 : sum->count;
    for (int i = 0; sum->count >= 0 && i < left.count * right.count; i++) {
        add_term(sum, (gint64)left.terms[i / right.count] * right.terms[i % right.count]);
    }
}

static bool skip(const char **cursor, char sign) {
    *cursor += strspn(*cursor, " \t");
    const bool is_there = **cursor == sign;
    *cursor += is_there;
    return is_there;
}

static Sum read_terms(const char **cursor, int depth);

static Sum read_factor(const char **cursor, int depth) {
    Sum sign = {{1}, 1};
    for (bool is_minus; (is_minus = skip(cursor, '-')) || skip(cursor, '+');) {
        sign.terms[0] *= is_minus ? -1 : 1;
    }
    Sum factor = {.count = -1};
    const size_t digits = strspn(*cursor, "0123456789");
    if (digits > 0 && digits <= 9) {
        factor = (Sum){{(int)g_ascii_strtoll(*cursor, NULL, 10)}, 1};
        *cursor += digits;
    } else if (depth < SHEET_MOST_ITEMS && skip(cursor, '(')) {
        factor = read_terms(cursor, depth + 1);
        factor.count = skip(cursor, ')') ? factor.count : -1;
    }
    Sum result = {0};
    add_product(&result, sign, factor);
    return result;
}

static Sum read_terms(const char **cursor, int depth) {
    Sum sum = {0};
    do {
        Sum term = read_factor(cursor, depth);
        while (term.count >= 0 && skip(cursor, '*')) {
            const Sum left = term;
            term = (Sum){0};
            add_product(&term, left, read_factor(cursor, depth));
        }
        add_product(&sum, term, (Sum){{1}, 1});
    } while (sum.count >= 0 && (**cursor == '+' || **cursor == '-'));
    return sum;
}

int read_sum(const char *text, int *terms) {
    const Sum sum = read_terms(&text, 0);
    memcpy(terms, sum.terms, sizeof sum.terms);
    return *text == '\0' ? MAX(sum.count, 0) : 0;
}

static void add_item(const Parser *parser, SheetDisplay *display, const GMatchInfo *match) {
    g_autofree char *label = g_match_info_fetch(match, 1);
    g_autofree char *number = g_match_info_fetch(match, 2);
    DisplayItem item = {*label == '\0' ? "" : g_ascii_tolower(*label) == 'v' ? "v" : "fin", 0};
    if (display->count < SHEET_MOST_ITEMS && read_number(parser, number, &item.number)) {
        display->items[display->count++] = item;
    } else {
        display->has_more = true;
    }
}

/* A number without a label is an item too, unless it is part of a remark. */
void extend_display(const Parser *parser, SheetDisplay *display, const char *text) {
    g_autofree char *rest = g_strdup(text);
    rewrite(parser, &rest, DISPLAY_ITEM, " ");
    rewrite(parser, &rest, "\\b(none|nothing|empty|n/a|rien|aucun|vide|then|and|puis|et)\\b|[∅ø]",
            "");
    const bool has_remark = matches(parser, "\\p{L}|[0-9] *[*+=]|[0-9]\\.[0-9]", rest);
    const char *pattern = has_remark ? DISPLAY_ITEM : "(?|" DISPLAY_ITEM "|()(-? ?[0-9]+))";
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(compiled(parser, pattern), text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        add_item(parser, display, match);
    }
    display->has_more |= has_remark;
    display->unanswered |= strchr(rest, '?') != NULL;
    display->unanswered &= display->count == 0 && !display->has_more;
}

char *describe_conflict(int first, int second, const char *what) {
    return g_strdup_printf("lines %d and %d give different answers for %s: keep one", first, second,
                           what);
}
