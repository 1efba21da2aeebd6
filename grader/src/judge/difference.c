#include "judge/difference.h"

#include <math.h>

#define SPACES " \t\r\n\f\v"

static bool starts_number(const char *text) {
    text += *text == '-' || *text == '+';
    return g_ascii_isdigit(text[*text == '.']);
}

/* Moves both cursors past two numbers, if they are close enough. */
static bool skip_close_numbers(const char **actual, const char **expected, double tolerance) {
    char *actual_end = NULL;
    char *expected_end = NULL;
    const double found = g_ascii_strtod(*actual, &actual_end);
    const double wanted = g_ascii_strtod(*expected, &expected_end);
    const double allowed = tolerance * MAX(1, fabs(wanted));
    if (!(fabs(found - wanted) <= allowed * (1 + 1e-9))) {
        return false;
    }
    *actual = actual_end;
    *expected = expected_end;
    return true;
}

/* Spaces matter only where they keep two words or numbers apart. Returns whether these did. */
static bool skip_spaces(const char **cursor, const char *start) {
    const char *end = *cursor + strspn(*cursor, SPACES);
    const bool separates = end > *cursor && *cursor > start && g_ascii_isalnum((*cursor)[-1]) &&
                           (g_ascii_isalnum(*end) || starts_number(end));
    *cursor = end;
    return separates;
}

static char *describe_line(const char *start, const char *cursor) {
    if (*cursor == '\0' && (cursor == start || cursor[-1] == '\n')) {
        return g_strdup("nothing more");
    }
    while (cursor > start && cursor[-1] != '\n') {
        cursor--;
    }
    const int length = strcspn(cursor, "\n");
    return g_strdup_printf("\"%.*s%s\"", length, cursor, cursor[length] == '\n' ? "\\n" : "");
}

char *first_difference(const char *actual, const char *expected, Comparison comparison,
                       double tolerance) {
    const char *found = actual;
    const char *wanted = expected;
    while (comparison == COMPARE_EXACT ||
           skip_spaces(&found, actual) == skip_spaces(&wanted, expected)) {
        if (comparison == COMPARE_NUMERIC && starts_number(found) && starts_number(wanted)) {
            if (!skip_close_numbers(&found, &wanted, tolerance)) {
                break;
            }
        } else if (*found != *wanted) {
            break;
        } else if (*found == '\0') {
            return NULL;
        } else {
            found++;
            wanted++;
        }
    }
    int line = 1;
    for (const char *cursor = actual; cursor < found; cursor++) {
        line += *cursor == '\n';
    }
    g_autofree char *found_line = describe_line(actual, found);
    g_autofree char *wanted_line = describe_line(expected, wanted);
    return g_strdup_printf("at line %d of its output the program printed %s, expected %s", line,
                           found_line, wanted_line);
}
