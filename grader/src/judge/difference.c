#include "judge/difference.h"

#include "base/encoding.h"

#include <math.h>
#include <stdlib.h>

#define SPACES " \t\r\n\f\v"
#define NUMERALS "0123456789"
#define NUL_SIGN "\u2400" /* Stands for a NUL in a text. */

enum { NUL_CHARACTER = 0x2400, SHOWN_AROUND = 100 };

typedef struct {
    const char *start;
    const char *at;
} Cursor;

char *comparable(const void *bytes, size_t size, Comparison comparison) {
    g_autoptr(GString) marked = g_string_sized_new(size);
    for (const char *byte = bytes; size > 0; byte++, size--) {
        g_string_append_len(marked, *byte != '\0' ? byte : NUL_SIGN, *byte != '\0' ? 1 : -1);
    }
    g_autofree char *text = decode_text(marked->str, marked->len);
    if (!(comparison & (IGNORE_COLOURS | COMPARE_NUMBERS_ONLY)) || strchr(text, '\033') == NULL) {
        return g_steal_pointer(&text);
    }
    /* As bytes, or each match would check the whole text's encoding again. */
    g_autoptr(GRegex) code = g_regex_new("\\e(\\[[0-?]*[ -/]*[@-~]|\\(B|c)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(code, text, -1, 0, "", 0, NULL);
}

bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

/* ---- Numbers ---- */

static const char *after_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

/* The length of the decimal number that starts here, or 0. A full stop after it is not its own. */
static size_t decimal_length(const char *text) {
    const char *end = after_sign(text);
    if (!g_ascii_isdigit(end[*end == '.'])) {
        return 0;
    }
    end += strspn(end, NUMERALS);
    if (*end == '.' && g_ascii_isdigit(end[1])) {
        end += 1 + strspn(end + 1, NUMERALS);
    }
    if (g_ascii_tolower(*end) == 'e' && g_ascii_isdigit(*after_sign(end + 1))) {
        end = after_sign(end + 1);
        end += strspn(end, NUMERALS);
    }
    return end - text;
}

/* Likewise for nan or inf, as any C library spells them. */
static size_t special_length(Cursor cursor) {
    const char *word = after_sign(cursor.at);
    char *end = NULL;
    if ((g_ascii_tolower(*word) != 'n' && g_ascii_tolower(*word) != 'i') ||
        (cursor.at > cursor.start && is_in_word(cursor.at[-1]))) {
        return 0;
    }
    (void)strtod(cursor.at, &end);
    return is_in_word(*end) ? 0 : end - cursor.at;
}

static size_t number_length(Cursor cursor, Comparison comparison) {
    const size_t length = decimal_length(cursor.at);
    return length > 0 || !compares_numbers(comparison) ? length : special_length(cursor);
}

/* The sign of a nan depends on the processor, and means nothing. */
bool numbers_are_close(const char *found, const char *wanted, double tolerance) {
    if (decimal_length(found) == 0 || decimal_length(wanted) == 0) {
        const double a = strtod(found, NULL);
        const double b = strtod(wanted, NULL);
        return decimal_length(found) == decimal_length(wanted) && (isnan(a) ? isnan(b) : a == b);
    }
    const bool are_whole = strpbrk(found, ".eE") == NULL && strpbrk(wanted, ".eE") == NULL;
    const long double target = strtold(wanted, NULL);
    if (are_whole && fabsl(target) > (long double)G_MAXUINT64) {
        return false; /* Its last digits would be rounded away. */
    }
    const long double allowed = tolerance * (are_whole ? 1 : MAX(1, fabsl(target)));
    return fabsl(strtold(found, NULL) - target) <= allowed * (1 + 1e-9L);
}

/* Moves both cursors past their numbers, if those are close enough. */
static bool skip_close_numbers(Cursor *actual, Cursor *expected, Standard standard) {
    g_autofree char *found = g_strndup(actual->at, number_length(*actual, standard.comparison));
    g_autofree char *wanted =
        g_strndup(expected->at, number_length(*expected, standard.comparison));
    if (!g_str_equal(found, wanted) && !numbers_are_close(found, wanted, standard.tolerance)) {
        return false;
    }
    actual->at += strlen(found);
    expected->at += strlen(wanted);
    return true;
}

size_t number_length_at(const char *text, const char *at) {
    const char before = at > text ? at[-1] : ' ';
    const bool is_attached = g_ascii_isalnum(before) || before == ')' || before == *at;
    return g_ascii_isdigit(*at) || !is_attached
               ? number_length((Cursor){text, at}, COMPARE_NUMBERS_ONLY)
               : 0;
}

/* Returns whether there is one. */
static bool skip_to_number(Cursor *cursor) {
    while (*cursor->at != '\0' && number_length_at(cursor->start, cursor->at) == 0) {
        cursor->at++;
    }
    return *cursor->at != '\0';
}

/* ---- Each of these moves the cursors as far as the texts agree, and returns whether that was to
 * the end of the actual one ---- */

static bool follow_numbers(Cursor *actual, Cursor *expected, Standard standard) {
    while (skip_to_number(actual)) {
        if (!skip_to_number(expected) || !skip_close_numbers(actual, expected, standard)) {
            return false;
        }
    }
    return true;
}

/* Returns whether the spaces kept apart two words, the halves of "1. 5", or two marks of a drawing:
 * any but for one that is punctuation, with the next on its line. */
static bool skip_spaces(Cursor *cursor, Comparison comparison) {
    const char *gap = cursor->at;
    const char *next = comparison & COMPARE_EXACT ? gap : gap + strspn(gap, SPACES);
    cursor->at = next;
    if (next == gap || gap == cursor->start || *next == '\0') {
        return false;
    }
    const bool splits_number = gap - cursor->start >= 2 && g_ascii_isdigit(gap[-2]) &&
                               gap[-1] == '.' && g_ascii_isdigit(*next);
    const bool is_punctuation = gap[-1] != *next && memchr(gap, '\n', next - gap) == NULL &&
                                (strchr(",;:)]}", gap[-1]) || strchr(",;:([{", *next));
    const bool starts_word = is_in_word(*next) || number_length(*cursor, comparison) > 0;
    return splits_number || (is_in_word(gap[-1]) ? starts_word : !starts_word && !is_punctuation);
}

static bool skip_same_character(Cursor *actual, Cursor *expected, Comparison comparison) {
    const gunichar found = g_utf8_get_char(actual->at);
    const gunichar wanted = g_utf8_get_char(expected->at);
    if (found != wanted &&
        !(comparison & IGNORE_CASE && g_unichar_toupper(found) == g_unichar_toupper(wanted))) {
        return false;
    }
    actual->at = g_utf8_next_char(actual->at);
    expected->at = g_utf8_next_char(expected->at);
    return true;
}

static bool follow_text(Cursor *actual, Cursor *expected, Standard standard) {
    const Comparison comparison = standard.comparison;
    for (;;) {
        const bool is_apart = skip_spaces(actual, comparison);
        const bool are_alike = skip_spaces(expected, comparison) == is_apart;
        if (*actual->at == '\0' || !are_alike) {
            return *actual->at == '\0';
        }
        const bool are_numbers = comparison & COMPARE_NUMERIC &&
                                 number_length(*actual, comparison) > 0 &&
                                 number_length(*expected, comparison) > 0;
        if (!(are_numbers ? skip_close_numbers(actual, expected, standard)
                          : skip_same_character(actual, expected, comparison))) {
            return false;
        }
    }
}

bool text_begins(const char *actual, const char *expected, Standard standard, Places *at) {
    Cursor found = {actual, actual};
    Cursor wanted = {expected, expected};
    const bool begins = standard.comparison & COMPARE_NUMBERS_ONLY
                            ? follow_numbers(&found, &wanted, standard)
                            : follow_text(&found, &wanted, standard);
    *at = (Places){found.at - actual, wanted.at - expected};
    return begins;
}

bool texts_agree(const char *actual, const char *expected, Standard standard, Places *at) {
    if (!text_begins(actual, expected, standard, at)) {
        return false;
    }
    Cursor rest = {expected, expected + at->expected};
    if (standard.comparison & COMPARE_NUMBERS_ONLY) {
        skip_to_number(&rest);
        at->expected = rest.at - expected;
    }
    return *rest.at == '\0';
}

/* ---- In words ---- */

static bool is_invisible(gunichar character) {
    const GUnicodeType type = g_unichar_type(character);
    return !g_unichar_isprint(character) || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR;
}

char *made_visible(const char *text) {
    GString *shown = g_string_new(NULL);
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        const gunichar character = g_utf8_get_char(text);
        if (character == NUL_CHARACTER || character == '\t' || character == '\\') {
            g_string_append(shown, character == '\t' ? "\\t" : character == '\\' ? "\\\\" : "\\0");
        } else if (character != '\n' && is_invisible(character)) {
            g_string_append_printf(shown, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
        } else {
            g_string_append_unichar(shown, character);
        }
    }
    return g_string_free(shown, FALSE);
}

/* Of a long line, the part around the place. */
static char *describe_line(const char *text, size_t place, Comparison comparison) {
    const char *from = text + place;
    const char *to = from;
    for (int i = 0; i < SHOWN_AROUND; i++) {
        from = from > text && from[-1] != '\n' ? g_utf8_prev_char(from) : from;
        to = *to != '\0' && *to != '\n' ? g_utf8_next_char(to) : to;
    }
    if (*from == '\0' || (comparison & COMPARE_NUMBERS_ONLY && text[place] == '\0')) {
        return WORDS(from == text && *from == '\0'       ? MSG_NO_TEXT
                     : comparison & COMPARE_NUMBERS_ONLY ? MSG_NO_MORE_NUMBERS
                                                         : MSG_NO_MORE_TEXT);
    }
    g_autofree char *part = g_strndup(from, to - from);
    g_autofree char *shown = made_visible(part);
    return g_strdup_printf("%s\"%s%s\"%s", from > text && from[-1] != '\n' ? "..." : "", shown,
                           comparison & COMPARE_EXACT && *to == '\n' ? "\\n" : "",
                           *to != '\0' && *to != '\n' ? "..." : "");
}

static int line_at(const char *text, size_t place) {
    int line = 1;
    for (size_t i = 0; i < place; i++) {
        line += text[i] == '\n';
    }
    return line;
}

static size_t before_spaces(const char *text, size_t place) {
    while (place > 0 && g_ascii_isspace(text[place - 1])) {
        place--;
    }
    return place;
}

/* Whether one text has gone on to its next line, from one that is longer in the other. */
static bool leaves_line_early(const char *text, size_t place, const char *other, size_t its_place) {
    const size_t end = before_spaces(text, place);
    const size_t its_end = before_spaces(other, its_place);
    return (end > 0 || text[place] == '\0') && line_at(text, place) > line_at(text, end) &&
           other[its_place] != '\0' && line_at(other, its_place) == line_at(other, its_end) &&
           (its_end == its_place || line_at(text, end) == line_at(other, its_end));
}

/* Whether one text ends without a line break, where the other starts a new line. */
static bool ends_before_line(const char *text, size_t place, const char *other, size_t its_place) {
    return place > 0 && text[place] == '\0' && text[place - 1] != '\n' &&
           other[its_place] != '\0' &&
           line_at(other, its_place) > line_at(other, before_spaces(other, its_place));
}

char *describe_difference(const char *actual, const char *expected, Comparison comparison,
                          Places at, MessageId id, const char *file) {
    if (!(comparison & COMPARE_NUMBERS_ONLY) &&
        (leaves_line_early(actual, at.actual, expected, at.expected) ||
         leaves_line_early(expected, at.expected, actual, at.actual))) {
        at = (Places){before_spaces(actual, at.actual), before_spaces(expected, at.expected)};
    }
    const bool lacks_line = ends_before_line(actual, at.actual, expected, at.expected);
    const bool adds_line = ends_before_line(expected, at.expected, actual, at.actual);
    g_autofree char *found =
        lacks_line ? WORDS(MSG_NO_MORE_TEXT) : describe_line(actual, at.actual, comparison);
    g_autofree char *wanted =
        adds_line ? WORDS(MSG_NO_MORE_TEXT) : describe_line(expected, at.expected, comparison);
    g_autofree char *words =
        WORDS(id, DIGITS(line_at(actual, at.actual) + lacks_line), found, wanted, file);
    return comparison & COMPARE_NUMBERS_ONLY ? WORDS(MSG_ONLY_NUMBERS_COUNT, words)
                                             : g_steal_pointer(&words);
}
