#include "judge/difference.h"

#include <math.h>
#include <stdlib.h>

#define SPACES " \t\r\n\f\v"
#define DIGITS "0123456789"

typedef struct {
    const char *start;
    const char *at;
} Cursor;

static const char *after_sign(const char *text) {
    return text + (*text == '-' || *text == '+');
}

/* The length of the decimal number that starts here, or 0. A full stop after it is not its own. */
static size_t number_length(const char *text) {
    const char *end = after_sign(text);
    if (!g_ascii_isdigit(end[*end == '.'])) {
        return 0;
    }
    end += strspn(end, DIGITS);
    if (*end == '.' && g_ascii_isdigit(end[1])) {
        end += 1 + strspn(end + 1, DIGITS);
    }
    if (g_ascii_tolower(*end) == 'e' && g_ascii_isdigit(*after_sign(end + 1))) {
        end = after_sign(end + 1);
        end += strspn(end, DIGITS);
    }
    return end - text;
}

static bool are_close(const char *found, const char *wanted, double tolerance) {
    const bool are_whole = strpbrk(found, ".eE") == NULL && strpbrk(wanted, ".eE") == NULL;
    const long double target = strtold(wanted, NULL);
    if (are_whole && fabsl(target) > (long double)G_MAXUINT64) {
        return false; /* Its last digits would be rounded away. */
    }
    const long double allowed = tolerance * (are_whole ? 1 : MAX(1, fabsl(target)));
    return fabsl(strtold(found, NULL) - target) <= allowed * (1 + 1e-9L);
}

/* Moves both cursors past their numbers, if those are close enough. */
static bool skip_close_numbers(Cursor *actual, Cursor *expected, double tolerance) {
    g_autofree char *found = g_strndup(actual->at, number_length(actual->at));
    g_autofree char *wanted = g_strndup(expected->at, number_length(expected->at));
    if (!g_str_equal(found, wanted) && !are_close(found, wanted, tolerance)) {
        return false;
    }
    actual->at += strlen(found);
    expected->at += strlen(wanted);
    return true;
}

/* Any byte beyond ASCII is taken for a part of a letter. */
static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || (guchar)byte >= 0x80;
}

/* Returns whether the spaces kept apart two words, two marks, or the halves of "1. 5". */
static bool skip_spaces(Cursor *cursor) {
    const char *gap = cursor->at;
    const char *next = gap + strspn(gap, SPACES);
    cursor->at = next;
    if (next == gap || gap == cursor->start || *next == '\0') {
        return false;
    }
    const bool splits_number = gap - cursor->start >= 2 && g_ascii_isdigit(gap[-2]) &&
                               gap[-1] == '.' && g_ascii_isdigit(*next);
    return splits_number || is_in_word(gap[-1]) == (is_in_word(*next) || number_length(next) > 0);
}

/* Moves the cursors to the first difference. Returns false if there is none. */
static bool find_difference(Cursor *actual, Cursor *expected, Comparison comparison,
                            double tolerance) {
    while (comparison == COMPARE_EXACT || skip_spaces(actual) == skip_spaces(expected)) {
        if (comparison == COMPARE_NUMERIC && number_length(actual->at) > 0 &&
            number_length(expected->at) > 0) {
            if (!skip_close_numbers(actual, expected, tolerance)) {
                return true;
            }
        } else if (*actual->at != *expected->at || *actual->at == '\0') {
            return *actual->at != *expected->at;
        } else {
            actual->at++;
            expected->at++;
        }
    }
    return true;
}

static char *describe_line(Cursor cursor, Comparison comparison) {
    const char *line = cursor.at;
    while (line > cursor.start && line[-1] != '\n') {
        line--;
    }
    if (*line == '\0') {
        return g_strdup(line == cursor.start ? "nothing" : "nothing more");
    }
    const int length = (int)strcspn(line, "\n");
    const bool shows_break = comparison == COMPARE_EXACT && line[length] == '\n';
    return g_strdup_printf("\"%.*s%s\"", length, line, shows_break ? "\\n" : "");
}

static int line_number(Cursor cursor) {
    int line = 1;
    for (const char *byte = cursor.start; byte < cursor.at; byte++) {
        line += *byte == '\n';
    }
    return line;
}

char *first_difference(const char *actual, const char *expected, Comparison comparison,
                       double tolerance) {
    Cursor found = {actual, actual};
    Cursor wanted = {expected, expected};
    if (!find_difference(&found, &wanted, comparison, tolerance)) {
        return NULL;
    }
    g_autofree char *found_line = describe_line(found, comparison);
    g_autofree char *wanted_line = describe_line(wanted, comparison);
    return g_strdup_printf("at line %d of its output the program printed %s, expected %s",
                           line_number(found), found_line, wanted_line);
}
