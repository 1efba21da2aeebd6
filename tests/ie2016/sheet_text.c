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

bool read_number(const Parser *parser, const char *text, int *value) {
    g_autofree char *number =
        capture(parser, "^[\\s?\"'(*]*([+-]? *0*[0-9]{1,9})(?:[.,]0*)?[\\s?\"')*]*$", text);
    if (number != NULL) {
        rewrite(parser, &number, " ", "");
        *value = (int)g_ascii_strtoll(number, NULL, 10);
    }
    return number != NULL;
}

int read_sum(const char *text, int *terms) {
    int signs[SHEET_MOST_ITEMS] = {1}; /* The sign of each open parenthesis. */
    int depth = 0;
    int count = 0;
    int sign = 1;
    bool after_term = false;
    for (const char *cursor = text; *cursor != '\0'; cursor++) {
        const size_t digits = strspn(cursor, "0123456789");
        if (*cursor == '+' || *cursor == '-') {
            sign = *cursor == '-' ? -sign : sign;
            after_term = false;
        } else if (*cursor == '(' && !after_term && depth + 1 < SHEET_MOST_ITEMS) {
            signs[depth + 1] = signs[depth] * sign;
            depth++;
            sign = 1;
        } else if (*cursor == ')' && after_term && depth > 0) {
            depth--;
        } else if (digits > 0 && digits <= 9 && !after_term && count < SHEET_MOST_ITEMS) {
            terms[count++] = signs[depth] * sign * (int)g_ascii_strtoll(cursor, NULL, 10);
            cursor += digits - 1;
            sign = 1;
            after_term = true;
        } else if (!g_ascii_isspace(*cursor)) {
            return 0;
        }
    }
    return after_term && depth == 0 ? count : 0;
}

void extend_display(const Parser *parser, SheetDisplay *display, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(compiled(parser, DISPLAY_ITEM), text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *label = g_match_info_fetch(match, 1);
        g_autofree char *number = g_match_info_fetch(match, 2);
        DisplayItem item = {g_ascii_tolower(*label) == 'v' ? "v" : "fin", 0};
        if (display->count < SHEET_MOST_ITEMS && read_number(parser, number, &item.number)) {
            display->items[display->count++] = item;
        } else {
            display->unreadable = true;
        }
    }
    g_autofree char *rest = g_strdup(text);
    rewrite(parser, &rest, DISPLAY_ITEM, " ");
    rewrite(parser, &rest, "\\b(none|nothing|empty|n/a|rien|aucun|vide|then|and|puis|et)\\b|[∅ø]",
            "");
    display->unreadable |= matches(parser, "[\\p{L}\\p{N}]", rest);
    display->unanswered |= strchr(rest, '?') != NULL;
    display->unanswered &= display->count == 0 && !display->unreadable;
}

char *describe_conflict(int first, int second, const char *what) {
    return g_strdup_printf("lines %d and %d give different answers for %s: keep one", first, second,
                           what);
}
